import { randomUUID } from 'node:crypto';
import knex from 'knex';
import { decodeJwt, SignJWT } from 'jose';
import { beforeAll, expect, test } from 'vitest';
import { createKey, createOrganization } from '../../../src/access/store.js';
import { advisory, advisoryFolder, npmLock } from '../../support/advisories.js';
import { cli, connect, startFarm } from '../../support/farm.js';
import { atEnd, commit, scratchFolder } from '../../support/scratch.js';
import { describeWith, startPostgres } from '../../support/servers.js';

describeWith(['postgres'], 'access', () => {
  let farm, sql, routes, env;
  beforeAll(async () => {
    const repository = commit({ 'package-lock.json': npmLock({ lib: '1.0.0' }) });
    env = {
      DATABASE_URL: await (await startPostgres()).newDatabase(),
      SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib')]),
      SCANFARM_LOCAL_REPOS: repository,
    };
    // Two processes start on the empty database at once.
    const dataDir = scratchFolder();
    [farm] = await Promise.all([startFarm(env, { dataDir }), startFarm(env, { dataDir, command: 'api' })]);
    await farm.addRepo('acme/shop', `file://${repository}`);
    sql = knex({ client: 'pg', connection: env.DATABASE_URL });
    atEnd(() => sql.destroy());
    const { paths } = await farm.call('/openapi');
    routes = Object.entries(paths).flatMap(([route, methods]) =>
      Object.entries(methods).map(([method, { 'x-permission': permission }]) => ({
        method: method.toUpperCase(),
        route,
        address: route
          .replace('{oid}', farm.oid)
          .replace('{hive}', 'secret')
          .replace(/\{\w+\}/g, 'name'),
        permission: permission?.replace('{hive}', 'secret'),
      })),
    );
  });

  async function keyWith(permissions, oid = farm.oid) {
    return connect({
      url: farm.url,
      oid,
      secret: await createKey(sql, { oid, name: 'test', permissions, is_operator: false }),
    });
  }
  const guarded = () => routes.filter(({ permission }) => permission);
  const refusalStatus = ({ route }) => (route.startsWith('/v1/cloudsec/') ? 403 : 401);

  test('the first start makes one organization', async () => {
    expect(await sql('organizations').pluck('oid')).toEqual([farm.oid]);
  });

  test('a key is exchanged by form or query for a token that lasts an hour', async () => {
    const exchange = (oid, secret) => fetch(`${farm.url}/jwt?${new URLSearchParams({ oid, secret })}`);
    const { exp, iat } = decodeJwt((await (await exchange(farm.oid, farm.secret)).json()).jwt);
    expect(exp - iat).toBe(3600);
    const wrong = [
      exchange(farm.oid, 'dummy'),
      exchange(randomUUID(), farm.secret),
      exchange('-', farm.secret),
    ];
    expect((await Promise.all(wrong)).map(({ status }) => status)).toEqual([401, 401, 401]);
    expect(farm.server.stderr + JSON.stringify(await sql('api_keys'))).not.toContain(farm.secret);
  });

  test('only these routes need no token', () => {
    const open = routes.filter(({ permission }) => !permission).map(({ route }) => route);
    expect(new Set(open)).toEqual(new Set(['/openapi', '/healthz', '/readyz', '/jwt', '/v1/downloads']));
  });

  test('every other route refuses no token and a forged one', async () => {
    const forged = await new SignJWT(decodeJwt(farm.jwt))
      .setProtectedHeader({ alg: 'HS256' })
      .sign(new Uint8Array(32));
    for (const { method, address } of guarded()) {
      for (const headers of [{}, { authorization: `Bearer ${forged}` }]) {
        expect((await fetch(farm.url + address, { method, headers })).status, address).toBe(401);
      }
    }
  });

  test('every other route refuses a key that has all permissions but its own, and names that one', async () => {
    for (const each of guarded()) {
      const others = guarded().map(({ permission }) => permission);
      const caller = await keyWith(others.filter((permission) => permission !== each.permission));
      const refusal = {
        status: refusalStatus(each),
        body: { error: expect.stringContaining(each.permission) },
      };
      expect(await caller.request(each.address, undefined, each.method), each.address).toMatchObject(refusal);
    }
  });

  test("another organization's owner is refused on our paths, and finds none of our data on its own", async () => {
    const stranger = await keyWith(['*'], await createOrganization(sql, 'other'));
    for (const each of guarded().filter(({ route }) => !route.endsWith('/schema'))) {
      expect((await stranger.request(each.address, undefined, each.method)).status, each.address).toBe(
        refusalStatus(each),
      );
    }
    const [[finding], [job]] = [await farm.findings(), await farm.jobs()];
    const ours = [
      `C/findings/${finding.finding_id}`,
      `/v1/jobs/{oid}/${job.id}`,
      `C/code/sbom?repo=${finding.resource_urn}`,
    ];
    for (const route of ours) expect((await stranger.request(route)).status, route).toBe(404);
    expect([
      await stranger.findings(),
      await stranger.jobs(),
      await stranger.call('/v1/hive/cloudsec_provider/{oid}'),
    ]).toEqual([[], [], {}]);
    expect((await stranger.call('C/code/status')).totals.open_findings).toBe(0);
  });

  test('cloud security needs its subscription', async () => {
    const oid = await createOrganization(sql, 'unsubscribed');
    await sql('organizations').where({ oid }).update({ subscriptions: [] });
    expect(await (await keyWith(['*'], oid)).request('C/findings')).toMatchObject({
      status: 403,
      body: { error_code: 'missing_subscription' },
    });
  });

  test('pointing a stored secret at a new URL needs the right to read it', async () => {
    const record = (name, rest) => ({
      data: {
        provider_type: 'git',
        repositories: [{ repo: `acme/${name}`, url: `https://git.invalid/${name}` }],
        credentials: 'hive://secret/token',
        ...rest,
      },
      usr_mtd: { enabled: false },
    });
    const route = '/v1/hive/cloudsec_provider/{oid}/guarded/data';
    await farm.call(route, record('one'));
    const editor = await keyWith(['cloudsec_provider.set']);
    expect((await editor.request(route, record('one', { sync_now: 1 }))).status).toBe(200);
    expect(await editor.request(route, record('two'))).toMatchObject({
      status: 401,
      body: { error: expect.stringContaining('secret.get') },
    });
  });

  test("the credentials file survives a start on another database, and a second API's coming and going", async () => {
    const listed = async () => (await cli(['repo', 'list', '--data-dir', farm.dataDir])).stdout;
    await (await startFarm({}, { dataDir: farm.dataDir })).server.end('SIGTERM');
    await startFarm(env, { dataDir: farm.dataDir, command: 'api' });
    await (await startFarm(env, { dataDir: farm.dataDir, command: 'api' })).server.end('SIGTERM');
    expect(await listed()).toContain('acme/shop');
  });

  test('a database that a newer release has migrated is left alone', async () => {
    await sql('migrations').insert({ name: '9999-future', batch: 9 });
    expect(await cli(['worker', '--data-dir', farm.dataDir], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('newer scanfarm'),
    });
  });
});
