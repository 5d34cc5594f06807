import { beforeAll, describe, expect, test } from 'vitest';
import { DAY, SECOND } from '../../../src/platform/duration.js';
import {
  outcomeOf,
  sighting,
  sightings,
  startClockedFarm,
  typesOf,
  vulnerability,
} from '../../support/clocked-farm.js';
import { rulesOf } from '../../support/farm.js';

let farm;
beforeAll(async () => {
  farm = await startClockedFarm();
});
const one = () => farm.organization([sighting('a')]);
const rule = (name, match, effect = {}) => ({ name, match, effect: { kind: 'false_positive', ...effect } });

describe('a disposition', () => {
  test.each([
    ['mitigated', 'resolved'],
    ['accepted', 'resolved'],
    ['false_positive', 'dismissed'],
  ])('%s resolves the finding and emits %s once, and open undoes it', async (kind, type) => {
    const org = await one();
    const analyst = await org.user('ana@example.com', ['cloudsec.set']);
    expect(await analyst.decide(org.ids.a, kind, { reason: 'why' })).toEqual({ ok: true });
    await analyst.decide(org.ids.a, kind, { reason: 'why' });
    const resolution = { kind, reason: 'why', at: farm.in(0) };
    const finding = await org.finding(org.ids.a);
    expect(finding).toMatchObject({ status: 'resolved', resolution, resolved_by: 'ana@example.com' });

    await org.decide(org.ids.a, 'open');
    await org.decide(org.ids.a, 'open');
    expect(await org.finding(org.ids.a)).not.toHaveProperty('resolution');
    const identity = {
      oid: org.oid,
      finding_id: org.ids.a,
      fingerprint: finding.fingerprint,
      finding_class: 'scan_finding',
    };
    expect((await org.events()).slice(1)).toMatchObject([
      {
        ...identity,
        event_type: `cloud_finding.${type}`,
        actor: 'ana@example.com',
        note: 'why',
        status: 'resolved',
        resolution,
      },
      { ...identity, event_type: 'cloud_finding.reopened', actor: 'owner', status: 'open' },
    ]);
  });

  test('in bulk takes 500 ids, names those that it did not find, and refuses 501 and open whole', async () => {
    const org = await farm.organization(sightings(501));
    const ids = Object.values(org.ids);
    const bulk = (finding_ids, kind) =>
      org.request('C/findings/bulk/status', { finding_ids, resolution: { kind } });
    expect([await outcomeOf(bulk(ids, 'accepted')), await outcomeOf(bulk(ids.slice(0, 1), 'open'))]).toEqual([
      '400 invalid_request',
      '400 invalid_request',
    ]);
    expect(await org.findings('status=resolved')).toEqual([]);
    expect((await bulk([...ids.slice(0, 499), 'fnd_none'], 'false_positive')).body).toEqual({
      ok: true,
      updated: 499,
      not_found: ['fnd_none'],
    });
    expect([(await org.findings('status=open')).length, (await org.events('dismissed')).length]).toEqual([
      2, 499,
    ]);
  });

  test('that has expired reads as open at once, and is announced by the next pass', async () => {
    const org = await one();
    await org.decide(org.ids.a, 'accepted', { expires_at: farm.secondsIn(3 * DAY) });
    await farm.pass(3 * DAY - SECOND);
    expect(await org.finding(org.ids.a)).toMatchObject({
      status: 'resolved',
      resolution_expires_at: farm.in(SECOND),
    });
    farm.jump(SECOND);
    expect([rulesOf(await org.findings('status=open')), await org.findings('status=accepted')]).toEqual([
      ['a'],
      [],
    ]);
    await farm.pass(0);
    await farm.pass(DAY);
    expect(await org.events('reopened')).toMatchObject([
      { actor: 'scanfarm', note: 'the acceptance has expired' },
    ]);
  });

  test('refuses an expiry that has passed or is in milliseconds, an unknown kind and an unknown finding', async () => {
    const org = await one();
    const decide = (id, resolution) => org.request(`C/findings/${id}/status`, { resolution });
    for (const expires_at of [farm.secondsIn(-SECOND), Date.now()])
      expect((await decide(org.ids.a, { kind: 'accepted', expires_at })).body.parameter).toBe(
        'resolution.expires_at',
      );
    expect((await decide(org.ids.a, { kind: 'fixed' })).body.parameter).toBe('resolution.kind');
    expect(await outcomeOf(decide('fnd_none', { kind: 'accepted' }))).toBe('404 finding_not_found');
  });

  test.each([
    ['accepted', 'resolved'],
    ['false_positive', 'resolved'],
    ['mitigated', 'open'],
  ])('%s leaves a finding that comes back %s, with a new first_seen', async (kind, status) => {
    const org = await one();
    await org.decide(org.ids.a, kind);
    await org.call(`C/findings/${org.ids.a}/owner`, { owner: 'ana' });
    await org.see([]);
    expect([await org.findings(), (await org.finding(org.ids.a)).status]).toEqual([[], 'closed']);
    farm.jump(DAY);
    await org.see([sighting('a')]);
    expect(await org.findings()).toMatchObject([{ status, owner: 'ana', first_seen: farm.in(0) }]);
    expect(typesOf(await org.events()).slice(-2)).toEqual(['closed', 'created']);
  });
});

test('a finding that a late alias joins to an older one hands its triage over aloud, and closes even in a gap', async () => {
  const org = await one();
  farm.jump(SECOND);
  await org.see([sighting('a'), sighting('b')]);
  await org.decide(org.ids.b, 'accepted', { reason: 'why' });
  await org.call(`C/findings/${org.ids.b}/owner`, { owner: 'ana' });
  const joined = sighting('a', { identity: { anchor: 'src/app.js', keys: ['a', 'b'] } });
  await org.see([joined], { gaps: [{ engine: 'sast', holds: [{}] }] });
  expect(await org.findings()).toMatchObject([{ finding_id: org.ids.a, status: 'resolved', owner: 'ana' }]);
  expect((await org.events()).slice(4)).toMatchObject([
    { event_type: 'cloud_finding.resolved', finding_id: org.ids.a, actor: 'owner', note: 'why' },
    { event_type: 'cloud_finding.assigned', finding_id: org.ids.a, owner: 'ana' },
    { event_type: 'cloud_finding.closed', finding_id: org.ids.b },
  ]);
});

test('an owner is announced, and an empty text clears an owner or a ticket', async () => {
  const org = await one();
  const set = (field, value) => org.call(`C/findings/${org.ids.a}/${field}`, { [field]: value });
  await set('owner', 'ana');
  await set('ticket', 'SEC-1');
  expect(await org.findings('owner=ana')).toMatchObject([{ owner: 'ana', ticket: 'SEC-1' }]);
  await set('owner', '');
  await set('ticket', '');
  expect(await org.findings('owner=')).toMatchObject([{ owner: '', ticket: '' }]);
  expect(await org.events('assigned')).toMatchObject([
    { owner: 'ana', actor: 'owner', status: 'open' },
    { owner: '' },
  ]);
});

test('still_open is sent at most once a day, for open findings with a ticket only', async () => {
  const org = await farm.organization(['a', 'b', 'c'].map((name) => sighting(name)));
  for (const name of ['a', 'b'])
    await org.call(`C/findings/${org.ids[name]}/ticket`, { ticket: `SEC-${name}` });
  await org.decide(org.ids.b, 'accepted');
  await farm.pass(DAY);
  await org.policy('emission', {});
  await farm.pass(DAY - SECOND);
  expect(await org.events('still_open')).toMatchObject([{ finding_id: org.ids.a, ticket: 'SEC-a' }]);
  await farm.pass(SECOND);
  expect(await org.events('still_open')).toHaveLength(2);
});

describe('a suppression rule', () => {
  test('resolves what it matches up to HIGH, now and as findings arrive, and releases them when it goes', async () => {
    const org = await farm.organization([
      sighting('weak-a'),
      sighting('weak-b', { severity: 'CRITICAL' }),
      sighting('other'),
    ]);
    await org.policy('suppression', { rules: [rule('noise', { rule: 'weak-*' }, { reason: 'known' })] });
    await org.see([sighting('weak-c')], { repo: 'acme/blog' });
    expect(rulesOf(await org.findings('status=resolved'))).toEqual(['weak-a', 'weak-c']);
    const byRule = { actor: 'policy:noise', note: 'known' };
    expect(await org.events('dismissed')).toMatchObject([byRule, byRule]);

    await org.call('/v1/hive/cloudsec_policy/{oid}/suppression', undefined, 'DELETE');
    await org.idle();
    expect([await org.findings('status=resolved'), await org.events('reopened')]).toMatchObject([
      [],
      [{ actor: 'policy' }, { actor: 'policy' }],
    ]);
  });

  test('releases a finding that rises above its ceiling', async () => {
    const org = await one();
    await org.policy('suppression', { rules: [rule('all', {})] });
    await org.see([sighting('a', { severity: 'CRITICAL' })]);
    expect(typesOf(await org.events())).toEqual(['created', 'dismissed', 'updated', 'reopened']);
  });

  test("yields to a person's disposition and to a person's reopening", async () => {
    const org = await farm.organization([sighting('a'), sighting('b')]);
    await org.decide(org.ids.a, 'accepted');
    await org.policy('suppression', { rules: [rule('all', {})] });
    await org.decide(org.ids.b, 'open');
    await farm.pass(2 * DAY);
    expect([await org.finding(org.ids.a), await org.finding(org.ids.b)]).toMatchObject([
      { resolved_by: 'owner' },
      { status: 'open' },
    ]);
    await org.policy('suppression', { rules: [] });
    expect((await org.finding(org.ids.a)).status).toBe('resolved');
  });

  test('with ttl_days lets go after that long, and does not take the finding again', async () => {
    const org = await one();
    await org.policy('suppression', { rules: [rule('for a while', {}, { kind: 'accepted', ttl_days: 2 })] });
    await farm.pass(DAY);
    expect((await org.finding(org.ids.a)).resolution_expires_at).toBe(farm.in(DAY));
    await farm.pass(DAY);
    await farm.pass(5 * DAY);
    expect([typesOf(await org.events()), (await org.finding(org.ids.a)).status]).toEqual([
      ['created', 'resolved', 'reopened'],
      'open',
    ]);
  });

  test('stops when its record expires or is disabled, and records compose in name order', async () => {
    const org = await one();
    const decidedBy = async () => (await org.finding(org.ids.a)).resolved_by;
    await org.policy('suppression', { rules: [rule('second', {})] }, 'b');
    await org.policy('suppression', { rules: [rule('first', {})] }, 'a', {
      usr_mtd: { expiry: farm.in(60 * SECOND) },
    });
    expect(await decidedBy()).toBe('policy:first');
    await farm.pass(60 * SECOND);
    expect(await decidedBy()).toBe('policy:second');
    await org.call('/v1/hive/cloudsec_policy/{oid}/b/mtd', { usr_mtd: { enabled: false } });
    await org.idle();
    expect(await decidedBy()).toBeUndefined();
  });

  test('applied to very many findings announces 1,000 and sums up the rest', async () => {
    const org = await farm.organization(sightings(2100));
    await org.policy('suppression', { rules: [rule('all', {})] });
    expect([await org.findings('status=open'), (await org.events('dismissed')).length]).toEqual([[], 1000]);
    expect(await org.events('cloudsec.suppression_summary')).toMatchObject([
      { total: 1100, by_actor: { 'policy:all': 1100 } },
    ]);
  });

  test.each([
    [{}, ['blog', 'lib', 'low']],
    [{ max_severity: 'critical' }, ['blog', 'lib', 'low', 'worst']],
    [{ max_severity: 'LOW' }, ['low']],
    [{ finding_class: ['vulnerability', 'secret'] }, ['lib']],
    [{ rule: ['cve-2026-?'] }, ['lib']],
    [{ rule: ['{low,blog}'], account: ['acme'] }, ['low']],
    [{ repo: ['*/*', '!acme/*'] }, ['blog']],
    [{ repo: ['[b-z]*/**'] }, ['blog']],
    [{ urn_prefix: ['lcrn:2'] }, []],
  ])('with the match %j takes exactly what its simulation said', async (match, expected) => {
    const org = await farm.organization([
      sighting('worst', { severity: 'CRITICAL' }),
      sighting('low', { severity: 'LOW' }),
      vulnerability('lib'),
    ]);
    await org.see([sighting('blog')], { repo: 'other/blog' });
    const simulated = await org.call('C/simulate/findings', { match });
    expect([rulesOf(simulated.sample), simulated.matched, simulated.evaluated]).toEqual([
      expected,
      expected.length,
      4,
    ]);
    expect(await org.findings('status=resolved')).toEqual([]);
    await org.policy('suppression', { rules: [rule('tried', match)] });
    expect(rulesOf(await org.findings('status=resolved'))).toEqual(expected);
  });
});

test.each([
  [{ policy_type: 'nonsense' }, 'data.policy_type'],
  [{ policy_type: 'sla', sla: { default_due_days: { HIGH: -1 } } }, 'data.sla.default_due_days.HIGH'],
  [
    { policy_type: 'sla', sla: { rules: [{ name: 'a', match: { colour: 'red' }, due_days: 1 }] } },
    'data.sla.rules.0.match',
  ],
  [
    { policy_type: 'suppression', suppression: { rules: [rule('a', { repo: [] })] } },
    'data.suppression.rules.0.match.repo',
  ],
  [
    { policy_type: 'suppression', suppression: { rules: [rule('a', {}, { kind: 'open' })] } },
    'data.suppression.rules.0.effect.kind',
  ],
  [
    { policy_type: 'classification', classification: { compute: [{ name_glob: '*' }] } },
    'data.classification.compute.0',
  ],
])('the policy %j is refused, naming its field', async (data, parameter) => {
  for (const action of ['data', 'validate']) {
    const answer = await farm.owner.request(`/v1/hive/cloudsec_policy/{oid}/wrong/${action}`, { data });
    expect(answer).toMatchObject({ status: 400, body: { parameter } });
  }
});

test('enabled policies come to 1 MiB at most, and a refused one is not stored', async () => {
  const org = await farm.organization();
  const rules = Array.from({ length: 100 }, (_, at) =>
    rule(`rule-${at}`, { urn_prefix: Array.from({ length: 20 }, (_, each) => `${each}`.padEnd(200, 'x')) }),
  );
  const save = (name) =>
    outcomeOf(
      org.request(`/v1/hive/cloudsec_policy/{oid}/${name}/data`, {
        data: { policy_type: 'suppression', suppression: { rules } },
      }),
    );
  expect([await save('a'), await save('b'), await save('c')]).toEqual(['200', '200', '400 too_many_rules']);
  expect(await org.call('/v1/hive/cloudsec_policy/{oid}')).not.toHaveProperty('c');
});
