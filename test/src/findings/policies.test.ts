import { beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../../../src/platform/duration.js';
import { sighting, startClockedFarm, typesOf } from '../../support/clocked-farm.js';
import { rulesOf } from '../../support/farm.js';

let farm;
beforeAll(async () => {
  farm = await startClockedFarm();
});
const one = () => farm.organization([sighting('a')]);
const within = (days) => ({ default_due_days: { HIGH: days } });

describe('the remediation clock', () => {
  test('is absent until a policy covers the finding, and goes with the policy', async () => {
    const org = await one();
    const unclocked = await org.finding(org.ids.a);
    expect([unclocked.sla_state, 'due_at' in unclocked, 'sla_source' in unclocked]).toEqual([
      'none',
      false,
      false,
    ]);
    const due = farm.in(30 * DAY);
    farm.jump(HOUR);
    await org.policy('sla', within(30));
    expect(await org.finding(org.ids.a)).toMatchObject({
      due_at: due,
      sla_source: 'default',
      sla_state: 'on_track',
    });
    await org.policy('sla', within(0));
    expect(await org.finding(org.ids.a)).toEqual(unclocked);
  });

  test('is set by the first rule that matches, as a finding arrives and as its owner or severity changes', async () => {
    const org = await farm.organization();
    const rules = [
      { name: 'sandbox', match: { repo: ['acme/sandbox'] }, due_days: 0 },
      { name: 'payments', match: { owner: ['pay-*'], severity: ['high', 'critical'] }, due_days: 2 },
    ];
    await org.policy('sla', { default_due_days: { high: 30, low: 90 }, rules });
    await org.see([sighting('a'), sighting('medium', { severity: 'MEDIUM' })]);
    await org.see([sighting('toy')], { repo: 'acme/sandbox' });
    expect([
      rulesOf(await org.findings('sla=none')),
      (await org.events('created'))[0].finding.due_at,
    ]).toEqual([['medium', 'toy'], farm.in(30 * DAY)]);
    await org.call(`C/findings/${org.ids.a}/owner`, { owner: 'pay-team' });
    expect(await org.finding(org.ids.a)).toMatchObject({ due_at: farm.in(2 * DAY), sla_source: 'payments' });
    await org.see([sighting('a', { severity: 'LOW' })]);
    expect(await org.finding(org.ids.a)).toMatchObject({ due_at: farm.in(90 * DAY), sla_source: 'default' });
  });

  test.each([
    [2, DAY],
    [12, 3 * DAY],
    [60, 7 * DAY],
  ])(
    'of %i days warns for its last quarter, kept between one and seven days, with no pass',
    async (days, warning) => {
      const org = await one();
      await org.policy('sla', within(days));
      for (const [step, state] of [
        [days * DAY - warning - SECOND, 'on_track'],
        [SECOND, 'due_soon'],
        [warning - SECOND, 'due_soon'],
        [SECOND, 'breached'],
      ]) {
        farm.jump(step);
        expect(await org.findings(`sla=${state}`)).toMatchObject([{ sla_state: state }]);
        expect((await org.call('C/findings/facets')).facets.sla).toEqual({
          breached: 0,
          due_soon: 0,
          on_track: 0,
          exempt: 0,
          none: 0,
          [state]: 1,
        });
      }
      await org.decide(org.ids.a, 'accepted');
      expect(await org.findings('sla=exempt')).toMatchObject([{ sla_state: 'exempt' }]);
    },
  );

  test('announces a breach once for each deadline, whatever happens to the finding after it', async () => {
    const org = await one();
    const due = farm.in(DAY);
    await org.policy('sla', within(1));
    await farm.pass(DAY - SECOND);
    expect(await org.events('sla_breached')).toEqual([]);
    await farm.pass(SECOND);
    await org.decide(org.ids.a, 'accepted');
    await org.decide(org.ids.a, 'open');
    await org.see([sighting('a', { title: 'Reworded' })]);
    await org.policy('sla', within(1));
    await farm.pass(2 * DAY);
    expect(await org.events('sla_breached')).toMatchObject([
      { finding_id: org.ids.a, title: 'a', due_at: due, sla_source: 'default' },
    ]);

    await org.policy('sla', within(5));
    await farm.pass(2 * DAY);
    expect((await org.events('sla_breached')).map((event) => event.due_at)).toEqual([due, farm.in(0)]);
  });

  test('announces no breach of a resolved or closed finding, and one when an acceptance ends past the deadline', async () => {
    const org = await farm.organization([sighting('a'), sighting('gone')]);
    await org.policy('sla', within(1));
    await org.decide(org.ids.a, 'accepted', { expires_at: farm.secondsIn(3 * DAY) });
    await org.see([sighting('a')]);
    await farm.pass(2 * DAY);
    expect(await org.events('sla_breached')).toEqual([]);
    await farm.pass(DAY);
    expect(typesOf(await org.events()).slice(-2)).toEqual(['reopened', 'sla_breached']);
  });
});

test('classification multiplies the risk and shows why, and nothing is sensitive without it', async () => {
  const org = await one();
  await org.see([sighting('blog')], { repo: 'acme/blog' });
  const plain = await org.finding(org.ids.a);
  expect(plain).toMatchObject({ lc_risk: 400, tags: [], risk_breakdown: { criticality: 1 } });
  const compute = [
    { name_glob: '*/sh?p', provider: 'git', tier: 'critical', classes: ['pci'] },
    { region: 'eu', tier: 'high' },
    { account_contains: 'ACM', tier: 'low' },
  ];
  await org.policy('classification', { compute });
  expect(await org.findings()).toMatchObject([
    {
      rule_id: 'a',
      lc_risk: 600,
      business_criticality: 'critical',
      tags: ['pci'],
      risk_breakdown: { criticality: 1.5 },
    },
    { rule_id: 'blog', lc_risk: 280, business_criticality: 'low' },
  ]);
  await org.policy('classification', {});
  expect(await org.finding(org.ids.a)).toEqual(plain);
});

describe('events of findings', () => {
  test('created carries the finding as the list and the get give it, and closed its identity', async () => {
    const org = await one();
    const finding = await org.finding(org.ids.a);
    expect([await org.findings(), (await org.events())[0].finding]).toEqual([[finding], finding]);
    await org.see([sighting('a')]);
    await org.see([]);
    const { finding_id, fingerprint, finding_class } = finding;
    expect((await org.events()).slice(1)).toMatchObject([
      { event_type: 'cloud_finding.closed', oid: org.oid, finding_id, fingerprint, finding_class },
    ]);
  });

  test('updated tells of severity, reachability and KEV while it is open, and of nothing else', async () => {
    const org = await one();
    const steps = [
      { title: 'Reworded' },
      { severity: 'LOW' },
      { severity: 'LOW', reachable: true, inKev: true },
      { severity: 'LOW' },
    ];
    for (const fields of steps) await org.see([sighting('a', fields)]);
    await org.decide(org.ids.a, 'accepted');
    await org.see([sighting('a')]);
    expect(await org.events('updated')).toMatchObject([
      { changed: ['severity'], old_severity: 'HIGH', new_severity: 'LOW', finding: { severity: 'LOW' } },
      { changed: ['reachable', 'in_kev'] },
    ]);
  });

  test('severity_floor drops created, updated and closed below it, but not triage or /changes', async () => {
    const org = await farm.organization();
    await org.policy('emission', { severity_floor: 'high' });
    await org.see([sighting('a'), sighting('low', { severity: 'LOW' })]);
    await org.decide(org.ids.low, 'accepted');
    await org.see([sighting('a', { severity: 'MEDIUM' })]);
    expect((await org.events()).map((event) => `${event.rule_id} ${event.event_type}`)).toEqual([
      'a cloud_finding.created',
      'low cloud_finding.resolved',
      'a cloud_finding.updated',
    ]);
    expect((await org.call('C/changes')).changes).toHaveLength(5);
  });

  test('can be chosen by type or by its start, and an empty choice is none', async () => {
    const org = await one();
    await org.see([]);
    const read = async (search) => typesOf((await org.call(`/v1/events/{oid}?${search}`)).events);
    expect([
      await read('cursor=&event_type='),
      await read('event_type=cloud_finding.cl*&event_type=other'),
    ]).toEqual([['created', 'closed'], ['closed']]);
    expect((await org.request('/v1/events/{oid}?event_type=*.closed')).status).toBe(400);
  });

  test('finding_events: false silences them all', async () => {
    const org = await farm.organization();
    await org.policy('emission', { finding_events: false });
    await org.see([sighting('a')]);
    await org.decide(org.ids.a, 'accepted');
    expect(await org.events()).toEqual([]);
  });
});

test('the trend has one point for each day that has ended, oldest first, and then today', async () => {
  await farm.pass(DAY - (+farm.now() % DAY) + HOUR);
  const org = await one();
  await farm.pass(DAY);
  await org.see([sighting('a'), sighting('b')]);
  await farm.pass(HOUR);
  await farm.pass(DAY);
  await org.decide(org.ids.a, 'mitigated');
  await org.decide(org.ids.b, 'mitigated');
  const day = (ago) => farm.in(-ago * DAY).slice(0, 10);
  const { trend } = await org.call('C/risk-trend');
  expect(trend).toMatchObject([
    { day: day(2), open_count: 1, total_risk: 400 },
    { day: day(1), open_count: 2, total_risk: 800 },
    { day: day(0), open_count: 0, score: 0 },
  ]);
  expect(trend[1].score).toBeGreaterThan(trend[0].score);
  expect((await org.call('C/overview?trend_days=2')).trend).toEqual(trend.slice(1));
});
