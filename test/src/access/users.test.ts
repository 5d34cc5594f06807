import { beforeAll, describe, expect, test } from 'vitest';
import { fleetOverview, fleetQuery } from '../../../src/findings/reads/fleet.js';
import { DAY, HOUR } from '../../../src/platform/duration.js';
import { outcomeOf, sighting, sightings, startClockedFarm } from '../../support/clocked-farm.js';

const USERS = '/v1/orgs/{oid}/users';
const FLEET = '/v1/cloudsec/fleet/overview';
let farm;
beforeAll(async () => {
  farm = await startClockedFarm();
});

const signUp = (token) => farm.owner.request('/v1/users/signup', { token });
async function join(user, org, perms) {
  const { token } = await org.call(USERS, { email: (await user.call('/v1/who')).ident, perms });
  return user.call('/v1/user/join', { token });
}
async function statusWith(fields, route) {
  const exchange = await fetch(`${farm.url}/jwt`, { method: 'POST', body: new URLSearchParams(fields) });
  if (!exchange.ok) return `exchange ${exchange.status}`;
  return (
    await fetch(farm.url + route, { headers: { authorization: `Bearer ${(await exchange.json()).jwt}` } })
  ).status;
}

describe("a user's key", () => {
  test('has what the user has in each organization, and follows changes at once', async () => {
    const [first, second] = [
      await farm.organization([sighting('a')]),
      await farm.organization([sighting('a')]),
    ];
    const user = await first.user('Ana@Example.com', ['*']);
    await join(user, second, ['cloudsec.get']);
    const assign = async (org) =>
      (await user.request(`/v1/cloudsec/${org.oid}/findings/${org.ids.a}/owner`, { owner: 'ana' })).status;
    expect([await assign(first), await assign(second)]).toEqual([200, 403]);

    const change = { email: 'ana@example.com', perm: 'cloudsec.set' };
    await second.call(`${USERS}/permissions`, change);
    await first.call(`${USERS}/permissions`, change, 'DELETE');
    expect([await assign(first), await assign(second), (await user.findings()).length]).toEqual([
      403, 200, 1,
    ]);
    await second.call(`${USERS}?email=ana@example.com`, undefined, 'DELETE');
    expect(await assign(second)).toBe(403);
  });

  test('gives a token for all organizations, for one, or with oid=- for none', async () => {
    const [first, second, foreign] = [
      await farm.organization(),
      await farm.owner.organization('second'),
      await farm.organization(),
    ];
    const { uid, secret, ...user } = await first.user('bo@example.com', ['*']);
    await join(user, second, ['*']);
    const reach = (limit) =>
      Promise.all(
        [`/v1/orgs/${first.oid}`, `/v1/orgs/${second.oid}`, '/v1/user/orgs'].map((route) =>
          statusWith({ uid, secret, ...limit }, route),
        ),
      );
    expect([await reach({}), await reach({ oid: first.oid }), await reach({ oid: '-' })]).toEqual([
      [200, 200, 200],
      [200, 401, 200],
      [401, 401, 200],
    ]);
    expect(await statusWith({ uid, secret, oid: foreign.oid }, '/v1/who')).toBe('exchange 401');
    expect(await statusWith({ uid, secret, oid: first.oid }, '/v1/user/keys')).toBe(401);

    const info = (key) => user.request(`/user_key_info?uid=${uid}&secret=${key}&with_names=true`);
    expect((await info(secret)).body).toEqual({
      orgs: [first.oid, second.oid],
      names: { [first.oid]: 'other', [second.oid]: 'second' },
    });
    expect((await info(first.secret)).status).toBe(401);
  });

  test('makes, lists and revokes other keys of the user, and of no other', async () => {
    const org = await farm.organization();
    const [user, colleague] = [
      await org.user('cy@example.com', ['cloudsec.get']),
      await org.user('di@example.com', ['*']),
    ];
    const made = await user.call('/v1/user/keys', { key_name: 'laptop' });
    const laptop = await farm.as({ ...made, oid: org.oid, uid: user.uid });
    expect([
      await laptop.findings(),
      Object.keys((await user.call('/v1/user/keys')).api_keys).length,
    ]).toEqual([[], 2]);
    const bulk = (by) => outcomeOf(by.request('/v1/user/keys', { key_name: '[bulk]' }));
    expect([await bulk(user), await bulk(colleague)]).toEqual(['401 missing_permission', '200']);
    const revoke = (by) =>
      outcomeOf(by.request(`/v1/user/keys?key_hash=${made.key_hash}`, undefined, 'DELETE'));
    expect([await revoke(colleague), await revoke(org), await revoke(user)]).toEqual([
      '404 key_not_found',
      '401 user_token_needed',
      '200',
    ]);
    expect((await laptop.request('C/findings')).status).toBe(401);
  });
});

describe('an invitation', () => {
  test('through /users/invite needs a user token, and gives no more than its sender has', async () => {
    const org = await farm.organization();
    const admin = await org.user('ed@example.com', ['user.ctrl', 'cloudsec.get']);
    const invite = (by, perms) =>
      outcomeOf(by.request('/v1/users/invite', { email: 'flo@example.com', perms }));
    expect([
      await invite(org, []),
      await invite(admin, ['cloudsec.set']),
      await invite(admin, ['cloudsec.get']),
    ]).toEqual(['401 user_token_needed', '401 missing_permission', '200']);
    expect((await org.call(USERS)).invitations).toMatchObject([
      { email: 'flo@example.com', invited_by: 'ed@example.com' },
    ]);
    expect(
      await outcomeOf(admin.request(`${USERS}/permissions`, { email: 'ed@example.com', perm: '*' })),
    ).toBe('401 missing_permission');
    expect(await outcomeOf(org.request(USERS, { email: 'ED@example.com' }))).toBe('409 already_member');
  });

  test('by a user of several organizations names one, and is audited there alone', async () => {
    const orgs = [await farm.organization(), await farm.organization(), await farm.organization()];
    const user = await orgs[0].user('eve@example.com', ['*']);
    await join(user, orgs[1], ['*']);
    await join(user, orgs[2], ['cloudsec.get']);
    const invite = (oid) => outcomeOf(user.request('/v1/users/invite', { email: 'hire@example.com', oid }));
    expect([await invite(undefined), await invite(orgs[2].oid), await invite(orgs[1].oid)]).toEqual([
      '400 invalid_request',
      '401 missing_permission',
      '200',
    ]);
    const trails = await Promise.all(orgs.map((org) => org.call('/v1/insight/{oid}/audit')));
    expect(trails.map((trail) => JSON.stringify(trail).includes('hire@'))).toEqual([false, true, false]);
  });

  test('works once, for seven days, and not once it is withdrawn or its sender is revoked', async () => {
    const org = await farm.organization();
    const sender = await org.key(['user.ctrl']);
    const tokens = [];
    for (const [at, by] of [org, org, org, sender].entries())
      tokens.push((await by.call(USERS, { email: `u${at}@example.com` })).token);
    await org.call(`${USERS}?email=u2@example.com`, undefined, 'DELETE');
    await org.call(`/v1/orgs/{oid}/keys?key_hash=${sender.keyId}`, undefined, 'DELETE');
    farm.jump(7 * DAY - 1000);
    const statuses = [];
    for (const at of [0, 0, 2, 3]) statuses.push((await signUp(tokens[at])).status);
    farm.jump(1000);
    expect([...statuses, (await signUp(tokens[1])).status]).toEqual([200, 401, 401, 401, 401]);
  });

  test("to a known address opens none of that user's other organizations, and is no use to another user", async () => {
    const [home, hostile] = [await farm.organization(), await farm.organization()];
    await home.user('gil@example.com', ['*']);
    const { token } = await hostile.call(USERS, { email: 'gil@example.com' });
    expect(
      await outcomeOf((await home.user('hal@example.com', [])).request('/v1/user/join', { token })),
    ).toBe('403 other_invitee');
    const namesake = await farm.as((await signUp(token)).body);
    expect((await namesake.call('/v1/who')).orgs).toEqual([hostile.oid]);
  });
});

test('an organization is made by the operator, or by a user who may, with both subscriptions and the default rules', async () => {
  const founder = await farm.owner.user('ivy@example.com', ['farm.create_org']);
  const org = await founder.organization('Payments');
  expect(await org.call('/v1/orgs/{oid}')).toMatchObject({
    name: 'Payments',
    free_tier: null,
    subscriptions: ['ext-cloud-security', 'ext-email-security'],
  });
  expect(Object.keys(await founder.call(`/v1/hive/cloudsec_code_rule/${org.oid}`))).toEqual([
    'default-rules',
  ]);
  expect((await org.request('/v1/orgs/new', { name: 'more' })).status).toBe(401);
});

test('the free tier is described, and limits enabled connections, only where the operator sets it', async () => {
  const org = await farm.organization();
  const connect = (name, enabled = true) =>
    outcomeOf(
      org.request(`/v1/hive/cloudsec_provider/{oid}/${name}/data`, {
        data: { provider_type: 'git', repositories: [] },
        usr_mtd: { enabled },
      }),
    );
  await connect('a');
  await connect('b');
  expect(await org.call('C/free-tier')).toEqual({
    is_free_tier: false,
    sensor_quota: null,
    max_providers: null,
    enabled_providers: 2,
  });
  await farm.owner.call(`/v1/farm/orgs/${org.oid}/plan`, { free_tier: { max_providers: 1 } });
  expect(await org.call('C/free-tier')).toEqual({
    is_free_tier: true,
    sensor_quota: 2,
    max_providers: 1,
    enabled_providers: 2,
  });
  expect([await connect('a'), await connect('c'), await connect('c', false)]).toEqual([
    '200',
    '409 free_tier_providers_cap',
    '200',
  ]);
});

test('an organization can be renamed', async () => {
  const org = await farm.organization();
  await org.call('/v1/orgs/{oid}/name', { name: 'Zoë & Co' });
  expect((await org.call(FLEET)).orgs).toMatchObject([{ oid: org.oid, name: 'Zoë & Co' }]);
});

describe('the fleet board', () => {
  test('pages through the organizations where the caller holds cloudsec.get, and rolls them up', async () => {
    const orgs = [];
    for (const count of [1, 2, 3, 4, 5]) orgs.push(await farm.organization(sightings(count)));
    const user = await orgs[0].user('jo@example.com', ['cloudsec.get']);
    for (const org of orgs.slice(1, 4)) await join(user, org, ['cloudsec.get']);
    await join(user, orgs[4], ['org.get']);
    await orgs[3].call('/v1/orgs/{oid}/subscription/extension/ext-cloud-security', undefined, 'DELETE');
    await orgs[1].call('/v1/orgs/{oid}/groups', { groups: ['eu'] });

    const first = await user.call(`${FLEET}?limit=2`);
    const rest = await user.call(`${FLEET}?limit=2&cursor=${first.next_cursor}`);
    expect(first).toMatchObject({
      total_orgs: 3,
      skipped: { not_enabled: 1, lookup_failed: 0 },
      rollups: { open_count: 6, severity_counts: { HIGH: 6 } },
    });
    expect(first.rollups.recurring_rules[0]).toEqual({ rule_id: 'rule-0', orgs: 3, findings: 3 });
    const countsOf = (...pages) =>
      pages.flatMap((page) => page.orgs.map((row) => row.open_count)).sort((a, b) => a - b);
    expect([countsOf(first, rest), rest.next_cursor]).toEqual([[1, 2, 3], '']);
    expect(countsOf(await user.call(`${FLEET}?group=eu`))).toEqual([2]);
    expect(countsOf(await user.call(`${FLEET}?oids=${orgs[2].oid}&oids=${orgs[4].oid}`))).toEqual([3]);
    expect(countsOf(await orgs[4].call(`${FLEET}?oids=${orgs[0].oid}&oids=${orgs[4].oid}`))).toEqual([5]);
  });

  test('gives 25 organizations a page and 100 at most, and refuses more than 500 in a call', async () => {
    const user = await (await farm.organization()).user('kim@example.com', ['cloudsec.get']);
    const addOrganizations = (count) =>
      farm.platform.sql.raw(
        `with made as (
           insert into organizations (oid, name, subscriptions)
           select gen_random_uuid(), 'many', '{ext-cloud-security}' from generate_series(1, ?) returning oid
         )
         insert into memberships select oid, ?, 'kim@example.com', '{cloudsec.get}', now() from made`,
        [count, user.uid],
      );
    await addOrganizations(101);
    expect([
      (await user.call(FLEET)).orgs.length,
      (await user.call(`${FLEET}?limit=999`)).orgs.length,
    ]).toEqual([25, 100]);
    await addOrganizations(399);
    expect([
      await outcomeOf(user.request(FLEET)),
      await outcomeOf(user.request(`${FLEET}?oids=${user.oid}`)),
    ]).toEqual(['400 too_many_organizations', '200']);
  });

  test('says which way the risk went', async () => {
    const orgs = [];
    for (let made = 0; made < 3; made += 1) orgs.push(await farm.organization(sightings(2)));
    const [better, same, worse] = orgs;
    await farm.pass(DAY);
    await better.see(sightings(1));
    await worse.see(sightings(3));
    const user = await better.user('lee@example.com', ['cloudsec.get']);
    for (const org of orgs.slice(1)) await join(user, org, ['cloudsec.get']);
    const board = await user.call(FLEET);
    expect(Object.fromEntries(board.orgs.map((row) => [row.oid, row.trend_direction]))).toEqual({
      [better.oid]: 'improving',
      [same.oid]: 'flat',
      [worse.oid]: 'worsening',
    });
  });

  test('counts an organization that it cannot read, and shows the others', async () => {
    const [sound, broken] = [await farm.organization(sightings(1)), await farm.organization(sightings(2))];
    const estate = await sound.call('C/overview');
    const fleet = {
      standings: [sound, broken].map(({ oid }) => ({
        oid,
        permissions: ['cloudsec.get'],
        subscriptions: ['ext-cloud-security'],
      })),
      viewOf: (oid) => ({ sql: farm.platform.sql, scope: { oid }, now: farm.now() }),
      async readEstate({ scope }) {
        if (scope.oid === broken.oid) throw new Error('the query timed out');
        return { coverage: estate.coverage };
      },
      log: farm.platform.log,
    };
    expect(await fleetOverview(fleet, fleetQuery.parse({}))).toMatchObject({
      orgs: [{ oid: sound.oid }],
      rollups: { open_count: 1 },
      total_orgs: 2,
      skipped: { not_enabled: 0, lookup_failed: 1 },
    });
  });

  test('answers 120 calls an hour', async () => {
    const key = await (await farm.organization()).key([]);
    for (let made = 0; made < 120; made += 1) await key.call(FLEET);
    farm.jump(HOUR - 1000);
    expect(await outcomeOf(key.request(FLEET))).toBe('429 rate_limited');
    farm.jump(1000);
    expect(await key.call(FLEET)).toMatchObject({ orgs: [], total_orgs: 0 });
  });
});
