import { randomUUID } from 'node:crypto';
import { decodeJwt } from 'jose';
import { beforeAll, describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/platform/duration.js';
import { advisory, advisoryFolder, npmLock } from '../../support/advisories.js';
import { outcomeOf, startClockedFarm } from '../../support/clocked-farm.js';
import { commit } from '../../support/scratch.js';

const KEYS = '/v1/orgs/{oid}/keys';
let farm, repository;
beforeAll(async () => {
  repository = commit({ 'package-lock.json': npmLock({ lib: '1.0.0' }) });
  farm = await startClockedFarm({
    SCANFARM_TRUSTED_PROXIES: '127.0.0.1, 10.9.0.0/16',
    SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib')]),
    SCANFARM_LOCAL_REPOS: repository,
  });
});

const exchange = (fields, headers = {}, { url } = farm) =>
  fetch(`${url}/jwt?${new URLSearchParams(fields).toString()}`, { headers });
const use = async (jwt, headers = {}, { url } = farm) =>
  (await fetch(`${url}/v1/who`, { headers: { authorization: `Bearer ${jwt}`, ...headers } })).status;
const revoke = (by, id) => by.request(`${KEYS}?key_hash=${id}`, undefined, 'DELETE');

describe('a token', () => {
  test('lasts an hour, or less if asked', async () => {
    const { oid, secret } = farm.owner;
    const tokenFor = async (rest) => (await (await exchange({ oid, secret, ...rest })).json()).jwt;
    const tokens = [
      await tokenFor({}),
      await tokenFor({ expiry: farm.secondsIn(9 * HOUR) }),
      await tokenFor({ expiry: farm.secondsIn(MINUTE) }),
    ];
    expect(tokens.map(decodeJwt).map(({ exp, iat }) => exp - iat)).toEqual([3600, 3600, 60]);
    farm.jump(HOUR - SECOND);
    expect(await Promise.all(tokens.map((jwt) => use(jwt)))).toEqual([200, 200, 401]);
    farm.jump(SECOND);
    expect(await use(tokens[0])).toBe(401);
  });

  test('is refused for a wrong secret, organization or kind of key', async () => {
    const { oid, secret } = farm.owner;
    const wrong = [{ oid, secret: 'dummy' }, { oid: randomUUID(), secret }, { uid: oid, secret }, { secret }];
    expect((await Promise.all(wrong.map((fields) => exchange(fields)))).map(({ status }) => status)).toEqual([
      401, 401, 401, 400,
    ]);
  });
});

describe("an organization's key", () => {
  test('is made from a query or a form, is listed without its secret, and stops working when revoked', async () => {
    const org = await farm.organization();
    const made = await org.call(`${KEYS}?key_name=ci&perms=cloudsec.get,job.get`, {});
    await org.call(KEYS, new URLSearchParams({ key_name: 'form', perms: 'org.get' }));
    const key = await farm.as({ oid: org.oid, secret: made.secret });
    expect((await key.call('/v1/who')).perms).toEqual(['job.get', 'cloudsec.get']);
    const listed = await org.call(KEYS);
    expect(listed.api_keys[made.key_hash]).toMatchObject({
      name: 'ci',
      created_by: 'owner',
      last_used_at: farm.in(0),
    });
    expect(
      JSON.stringify([listed, await farm.platform.sql('api_keys'), await farm.platform.sql('audit_entries')]),
    ).not.toContain(made.secret);

    expect([
      await outcomeOf(revoke(org, made.key_hash)),
      await outcomeOf(revoke(org, made.key_hash)),
    ]).toEqual(['200', '404 key_not_found']);
    expect([await use(key.jwt), (await exchange({ oid: org.oid, secret: made.secret })).status]).toEqual([
      401, 401,
    ]);
    expect(Object.keys((await org.call(KEYS)).api_keys)).toHaveLength(2);
  });

  test('can make and revoke none that is stronger than itself', async () => {
    const org = await farm.organization();
    const weak = await org.key(['apikey.ctrl', 'cloudsec.get'], { allowed_ip_range: '127.0.0.0/8' });
    const stronger = [
      { perms: ['cloudsec.set'] },
      { perms: ['*'] },
      { perms: ['cloudsec.get'], key_name: 'fast [BULK]' },
      { perms: ['cloudsec.get'], allowed_ip_range: '0.0.0.0/0' },
    ];
    for (const body of stronger)
      expect(await outcomeOf(weak.request(KEYS, body))).toBe('401 missing_permission');
    for (const perms of [['farm.*'], ['farm.create_org']])
      expect((await org.request(KEYS, { perms })).status).toBe(401);
    expect(await outcomeOf(org.request(KEYS, { perms: ['cloudsec.all'] }))).toBe('400 unknown_permission');

    const child = await weak.key(['cloudsec.get']);
    expect((await org.call(KEYS)).api_keys[child.keyId].allowed_ip_range).toBe('127.0.0.0/8');
    expect([
      (await revoke(weak, (await org.call('/v1/who')).key_hash)).status,
      (await revoke(weak, child.keyId)).status,
    ]).toEqual([401, 200]);
  });

  test("cannot be revoked while it is the farm's only operator key", async () => {
    expect(await outcomeOf(revoke(farm.owner, (await farm.owner.call('/v1/who')).key_hash))).toBe(
      '409 last_operator_key',
    );
  });

  test('needs secret.get to point a stored secret at a new URL', async () => {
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
    await farm.owner.call(route, record('one'));
    const editor = await farm.owner.key(['cloudsec_provider.set']);
    expect((await editor.request(route, record('one', { sync_now: 1 }))).status).toBe(200);
    expect(await editor.request(route, record('two'))).toMatchObject({
      status: 401,
      body: { error: expect.stringContaining('secret.get') },
    });
  });
});

describe('allowed_ip_range', () => {
  const from = (address) => ({ 'x-forwarded-for': address });

  test.each([
    ['203.0.113.0/24', '203.0.113.9', '203.0.114.9'],
    ['203.0.113.7', '::ffff:203.0.113.7', '203.0.113.8'],
    ['2001:db8::/32', '2001:db8::1', '2001:db9::1'],
    ['203.0.113.0/24', '198.51.100.1, 203.0.113.9, 10.9.0.1', '203.0.113.9, 198.51.100.1'],
    ['0.0.0.0/0', '198.51.100.1', 'nonsense'],
  ])('%s admits %s and refuses %s, at the exchange and at each use', async (range, inside, outside) => {
    const { oid } = farm.owner;
    const { secret } = await farm.owner.call(KEYS, { allowed_ip_range: range });
    const { jwt } = await (await exchange({ oid, secret }, from(inside))).json();
    expect([
      await use(jwt, from(inside)),
      await use(jwt, from(outside)),
      (await exchange({ oid, secret }, from(outside))).status,
    ]).toEqual([200, 401, 401]);
  });

  test('must be a range', async () => {
    expect((await farm.owner.request(KEYS, { allowed_ip_range: '10.0.0.0/33' })).body.parameter).toBe(
      'allowed_ip_range',
    );
  });
});

describe('with no trusted proxy and a limit of 5 calls a minute', () => {
  let strict;
  beforeAll(async () => {
    strict = await startClockedFarm({ SCANFARM_RATE_LIMIT: '5' }, { queues: [] });
  });

  test('a forwarded address is ignored', async () => {
    const { secret } = await strict.owner.call(KEYS, { allowed_ip_range: '203.0.113.0/24' });
    expect(
      (await exchange({ oid: strict.owner.oid, secret }, { 'x-forwarded-for': '203.0.113.9' }, strict))
        .status,
    ).toBe(401);
  });

  test.each([
    ['plain', 5],
    ['[bulk] export', 50],
  ])('the key "%s" gets %i, and is told when to come back', async (name, calls) => {
    const key = await strict.owner.key([], { key_name: name });
    for (let made = 1; made < calls; made += 1) await key.call('/v1/who');
    const refused = await key.send('/v1/who');
    expect([refused.status, refused.headers.get('retry-after'), await refused.json()]).toMatchObject([
      429,
      '60',
      { error_code: 'rate_limited', retryable: true },
    ]);
    strict.jump(MINUTE);
    expect(await use(key.jwt, {}, strict)).toBe(200);
  });

  test('guessing secrets is slowed down, and locks nobody out', async () => {
    const { oid, secret } = strict.owner;
    const statuses = [];
    for (let at = 0; at < 121; at += 1)
      statuses.push((await exchange({ oid, secret: `guess-${at}` }, {}, strict)).status);
    expect([...statuses.slice(-2), (await exchange({ oid, secret }, {}, strict)).status]).toEqual([
      401, 429, 200,
    ]);
  });
});

test('a segment key sees what it created and what came of that, and the organization sees all', async () => {
  const org = await farm.organization();
  const [team, other] = [
    await org.key(['*'], { key_name: 'team [segment]' }),
    await org.key(['*'], { key_name: '[segment] other' }),
  ];
  await org.addRepo('acme/shop', `file://${repository}`);
  await team.addRepo('team/app', `file://${repository}`);
  async function seenBy(api) {
    return {
      findings: (await api.findings()).map(({ repo }) => repo).sort((a, b) => a.localeCompare(b)),
      repos: (await api.call('C/code/repos')).repos.length,
      records: Object.keys(await api.call('/v1/hive/cloudsec_provider/{oid}')).length,
      scans: (await api.jobs('kind=code.scan')).length,
      events: (await api.events()).length,
      open: (await api.call('C/overview')).open_count,
    };
  }
  const each = (count) => ({ repos: count, records: count, scans: count, events: count, open: count });
  expect([await seenBy(org), await seenBy(team), await seenBy(other)]).toEqual([
    { findings: ['acme/shop', 'team/app'], ...each(2) },
    { findings: ['team/app'], ...each(1) },
    { findings: [], ...each(0) },
  ]);
  expect([
    await outcomeOf(team.request(KEYS, { key_name: 'plain' })),
    await outcomeOf(team.request('/v1/orgs/{oid}/users')),
  ]).toEqual(['401 missing_permission', '403 segmented_key']);

  await org.save('secret', 'token', { secret: 'dummy' });
  const borrowed = await team.addRepo('team/borrowed', 'https://git.invalid/a.git', {
    credentials: 'hive://secret/token',
  });
  expect(borrowed.last_error_code).toBe('secret_not_found');
});

test("triage does not cross a segment's border with the name of a repository", async () => {
  const org = await farm.organization();
  const team = await org.key(['*'], { key_name: 'team [segment]' });
  for (const [api, name] of [
    [org, 'ours'],
    [team, 'theirs'],
  ]) {
    await api.addRepo(`acme/${name}`, `file://${repository}`);
    await api.decide((await api.findings())[0].finding_id, 'false_positive');
    await api.call(`/v1/hive/cloudsec_provider/{oid}/acme-${name}`, undefined, 'DELETE');
  }
  await expect(team.listRepo('acme/ours', `file://${repository}`)).rejects.toThrow('409');
  const reAdded = [
    await org.addRepo('acme/ours', `file://${repository}`),
    await org.addRepo('acme/theirs', `file://${repository}`),
  ];
  expect(reAdded.map((each) => each.open_findings)).toEqual([0, 1]);
});

test('a name that a list could not show is refused, and so is a method that a route lacks', async () => {
  const { request } = farm.owner;
  expect(await outcomeOf(request('/v1/insight/{oid}/ingestion_keys', { name: '__proto__' }))).toBe(
    '400 invalid_request',
  );
  expect(
    await outcomeOf(request('/v1/hive/secret/{oid}/__proto__/data', { data: { secret: 'dummy' } })),
  ).toBe('400 invalid_request');
  expect((await farm.owner.send(`${KEYS}?a=b`, {}, 'PUT')).headers.get('allow')).toBe('GET, POST, DELETE');
});

test('an ingestion key is made, listed and revoked by name, and reads nothing', async () => {
  const org = await farm.organization();
  const route = '/v1/insight/{oid}/ingestion_keys';
  const manager = await org.key(['ingestkey.ctrl']);
  const key = await farm.as({ oid: org.oid, ...(await manager.call(route, { name: 'ci' })) });
  expect([(await key.call('/v1/who')).perms, (await key.request('C/findings')).status]).toEqual([
    ['cloudsec.ingest'],
    403,
  ]);
  expect([
    Object.keys((await manager.call(route)).keys),
    await outcomeOf(manager.request(route, { name: 'ci' })),
  ]).toEqual([['ci'], '409 key_exists']);
  await manager.call(`${route}?name=ci`, undefined, 'DELETE');
  expect([await manager.call(route), await use(key.jwt)]).toEqual([{ keys: {} }, 401]);
});

test('the audit trail has each write and each refused one, with its actor and without its secrets', async () => {
  const org = await farm.organization();
  const reader = await org.key(['secret.get'], { key_name: 'reader' });
  farm.jump(HOUR);
  await org.save('secret', 'token', { secret: 'dummy-value' });
  await reader.call('/v1/hive/secret/{oid}/token/data');
  await reader.request('/v1/hive/secret/{oid}/token', undefined, 'DELETE');
  await org.call('C/simulate/findings', {});
  const audit = (search) => org.call(`/v1/insight/{oid}/audit?${search}`);
  const trail = await audit(`start=${farm.secondsIn(0)}`);
  expect(trail.events).toMatchObject([
    {
      actor: 'reader',
      event_type: 'DELETE /v1/hive/{hive}/{oid}/{name}',
      status: 401,
      key_hash: reader.keyId,
    },
    {
      actor: 'owner',
      details: { hive: 'secret', name: 'token' },
      status: 200,
      address: '127.0.0.1',
      ts: farm.in(0),
    },
  ]);
  expect(JSON.stringify(trail)).not.toContain('dummy-value');
  const { next_cursor: cursor } = await audit('limit=2');
  expect((await audit(`cursor=${cursor}`)).events.map((entry) => entry.event_type)).toEqual([
    'POST /v1/orgs/{oid}/keys',
    'POST /v1/orgs/new',
  ]);
});

test('an organization has 1,000 keys at most', async () => {
  const org = await farm.organization();
  await farm.platform.sql.raw(
    `insert into api_keys (id, oid, name, secret_hash, permissions, created_by)
     select gen_random_uuid(), ?, 'filler', gen_random_uuid()::text, '{}', 'owner' from generate_series(1, 998)`,
    [org.oid],
  );
  const create = () => outcomeOf(org.request(KEYS, { key_name: 'more', perms: ['cloudsec.get'] }));
  expect([await create(), await create()]).toEqual(['200', '409 too_many_keys']);
});

test("a repository's count of requested scans starts anew at midnight UTC", async () => {
  const org = await farm.organization();
  const provider = {
    provider_type: 'git',
    repositories: [{ repo: 'acme/shop', url: `file://${repository}` }],
  };
  await org.call('/v1/hive/cloudsec_provider/{oid}/acme/data', { data: provider });
  await farm.pass(0);
  const request = () => outcomeOf(org.request('C/code/scan', { repo: 'acme/shop' }));
  const accepted = await request();
  await farm.platform.sql('repositories').where({ oid: org.oid }).update({ triggered_count: 50 });
  farm.jump(new Date(farm.now()).setUTCHours(24, 0, 0, 0) - farm.now() - SECOND);
  expect(await request()).toBe('429 scan_quota_exceeded');
  farm.jump(SECOND);
  expect([accepted, await request()]).toEqual(['200', '200']);
});
