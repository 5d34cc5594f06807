import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { cli, connect, startFarm } from '../../support/farm.js';
import { commit, scratchFolder } from '../../support/scratch.js';
import { describeWith, query, startPostgres } from '../../support/servers.js';

describeWith(['postgres'], 'two processes that start on an empty database at once', () => {
  let farm, second, env;
  beforeAll(async () => {
    const repository = commit({ 'README.md': 'A shop.' });
    env = {
      DATABASE_URL: await (await startPostgres()).newDatabase(),
      SCANFARM_LOCAL_REPOS: repository,
      SCANFARM_RATE_LIMIT: '300',
    };
    const dataDir = scratchFolder();
    [farm, second] = await Promise.all([
      startFarm(env, { dataDir }),
      startFarm(env, { dataDir, command: 'api' }),
    ]);
    await farm.listRepo('acme/shop', `file://${repository}`);
  });

  test('make one organization, and keep its key out of the database and the log', async () => {
    expect((await farm.call('/v1/farm/orgs')).orgs).toMatchObject([
      { oid: farm.oid, subscriptions: ['ext-cloud-security', 'ext-email-security'] },
    ]);
    expect(
      farm.server.stderr + JSON.stringify(await query(env.DATABASE_URL, 'select * from api_keys')),
    ).not.toContain(farm.secret);
  });

  test('share one rate limit, and one revocation', async () => {
    const here = await farm.key(['org.get']);
    const there = await connect({ ...here, url: second.url });
    const answers = await Promise.all(
      Array.from({ length: 320 }, (_, at) => [here, there][at % 2].request('/v1/orgs/{oid}')),
    );
    // The two exchanges were calls too.
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(298);
    await farm.call(`/v1/orgs/{oid}/keys?key_hash=${here.keyId}`, undefined, 'DELETE');
    expect((await there.request('/v1/orgs/{oid}')).status).toBe(401);
  });

  test('give an operator who has lost the key a new one', async () => {
    const dataDir = scratchFolder();
    fs.copyFileSync(path.join(farm.dataDir, 'master.key'), path.join(dataDir, 'master.key'));
    const rescued = await startFarm(env, { dataDir, command: 'api', flags: ['--new-owner-key'] });
    expect([
      rescued.oid,
      rescued.secret === farm.secret,
      (await rescued.request('/v1/farm/orgs')).status,
    ]).toEqual([farm.oid, false, 200]);
  });

  test("the credentials file survives a start on another database, and a second API's coming and going", async () => {
    const listed = async () => (await cli(['repo', 'list', '--data-dir', farm.dataDir])).stdout;
    await (await startFarm({}, { dataDir: farm.dataDir })).server.end('SIGTERM');
    await startFarm(env, { dataDir: farm.dataDir, command: 'api' });
    await (await startFarm(env, { dataDir: farm.dataDir, command: 'api' })).server.end('SIGTERM');
    expect(await listed()).toContain('acme/shop');
  });

  test('a database that a newer release has migrated is left alone', async () => {
    await query(env.DATABASE_URL, "insert into migrations (name, batch) values ('9999-future', 9)");
    expect(await cli(['worker', '--data-dir', farm.dataDir], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('newer scanfarm'),
    });
  });
});
