import { beforeAll, expect, test } from 'vitest';
import { reproject } from '../../src/findings/index.js';
import { DAY } from '../../src/platform/duration.js';
import { emit } from '../../src/platform/events/emit.js';
import { outcomeOf, sightings, startClockedFarm } from '../support/clocked-farm.js';
import { startWorker } from '../support/farm.js';
import { SIGNING_KEY, startReceiver } from '../support/receiver.js';
import { until } from '../support/scratch.js';
import { describeWith, startPostgres } from '../support/servers.js';

const COUNT = 4500;
const unsupervised = { signal: new AbortController().signal, report() {} };

describeWith(['postgres'], 'on Postgres, with no worker but those that a test starts', () => {
  let farm, sql, env;
  beforeAll(async () => {
    env = {
      DATABASE_URL: await (await startPostgres()).newDatabase(),
      SCANFARM_JOB_LOCK: '3s',
      SCANFARM_ALLOW_HOSTS: '127.0.0.1',
    };
    farm = await startClockedFarm(env, { queues: null });
    ({ sql } = farm.platform);
  });

  /** Findings from ten days ago, and a policy that makes them all overdue and has not been applied yet. */
  async function overdue() {
    farm.jump(-10 * DAY);
    const org = await farm.organization(sightings(COUNT));
    farm.jump(10 * DAY);
    await org.save('cloudsec_policy', 'sla', { policy_type: 'sla', sla: { default_due_days: { HIGH: 1 } } });
    return org;
  }
  async function breachesOf(org) {
    const ids = (await org.events('sla_breached')).map((event) => event.finding_id);
    return { events: ids.length, findings: new Set(ids).size };
  }
  const ONCE_EACH = { events: COUNT, findings: COUNT };

  test('a reprojection that is killed halfway is finished by another worker, and each breach is emitted once', async () => {
    const org = await overdue();
    // The worker stops at this row, in its second batch.
    const [id] = await sql('findings')
      .where({ oid: org.oid })
      .orderBy('finding_id')
      .offset(3000)
      .limit(1)
      .pluck('finding_id');
    const obstacle = await sql.transaction();
    await obstacle.raw('set local idle_in_transaction_session_timeout = 0');
    await obstacle('findings').where({ oid: org.oid, finding_id: id }).forUpdate();
    const doomed = await startWorker(env, farm.dataDir, '--queues', 'reprojections');
    await until(() => sql('pg_stat_activity').where({ wait_event: 'transactionid' }).first());
    await doomed.end('SIGKILL');
    await obstacle.rollback();
    expect(await breachesOf(org)).toEqual({ events: 2000, findings: 2000 });

    const heir = await startWorker(env, farm.dataDir, '--queues', 'reprojections');
    await org.idle();
    await heir.end('SIGTERM');
    expect(await breachesOf(org)).toEqual(ONCE_EACH);
    expect((await org.jobs('kind=findings.reproject')).at(-1)).toMatchObject({
      state: 'succeeded',
      attempts: 2,
    });
  });

  test('reprojections that race each other, a scan and a reader emit each breach once', async () => {
    const org = await overdue();
    const passes = [true, true, false].map((isWhole) =>
      reproject(farm.platform, org.oid, isWhole, unsupervised),
    );
    await Promise.all([
      ...passes,
      org.see(sightings(COUNT, (at) => (at % 9 ? {} : { title: 'Reworded' }))),
      org.events(),
    ]);
    expect(await breachesOf(org)).toEqual(ONCE_EACH);

    const versions = () => sql('findings').where({ oid: org.oid }).orderBy('finding_id').pluck('ctid');
    const before = await versions();
    expect(await reproject(farm.platform, org.oid, true, unsupervised)).toMatchObject({
      evaluated: COUNT,
      changed: 0,
    });
    expect(await versions()).toEqual(before);
  });

  test('a reader of the ledger misses no event that commits late, and finds no hole where one rolled back', async () => {
    const org = await farm.organization();
    const [slow, undone, quick] = [await sql.transaction(), await sql.transaction(), await sql.transaction()];
    for (const [type, trx] of Object.entries({ slow, undone, quick }))
      await emit(trx, org.oid, [{ type, payload: {} }], farm.now());
    await quick.commit();
    const first = await org.call('/v1/events/{oid}');
    await undone.rollback();
    await slow.commit();
    const second = await org.call(`/v1/events/{oid}?cursor=${first.next_cursor}`);
    expect([first.events, second.events]).toMatchObject([
      [{ event_type: 'quick', sequence: 1 }],
      [{ event_type: 'slow', sequence: 2 }],
    ]);
    expect((await org.call('/v1/events/{oid}')).events).toEqual([...first.events, ...second.events]);
    expect(await org.call('/v1/events/{oid}?cursor=2')).toEqual({
      events: [],
      next_cursor: '2',
      has_more: false,
    });
    expect(await outcomeOf(org.request('/v1/events/{oid}?cursor=3'))).toBe('400 invalid_cursor');
  });

  test('readers that follow many writers all get the same whole ledger', async () => {
    const org = await farm.organization();
    async function write(writer) {
      for (let at = 0; at < 25; at += 1) {
        await sql.transaction(async (trx) => {
          await emit(trx, org.oid, [{ type: 'test', payload: { writer, at } }], farm.now());
          await trx.raw('select pg_sleep(?)', [((writer * 7 + at * 3) % 11) / 1000]);
        });
      }
    }
    async function follow() {
      const seen = [];
      for (let page = { next_cursor: '' }; seen.length < 100; seen.push(...page.events))
        page = await org.call(`/v1/events/{oid}?limit=7&cursor=${page.next_cursor}`);
      return seen;
    }
    const [one, another] = await Promise.all([follow(), follow(), ...[0, 1, 2, 3].map(write)]);
    expect(one.map(({ sequence }) => sequence)).toEqual(Array.from({ length: 100 }, (_, at) => at + 1));
    expect([another, one.filter(({ writer }) => writer === 2).map(({ at }) => at)]).toEqual([
      one,
      [...Array(25).keys()],
    ]);
  });

  test('a delivery worker that is killed in a post repeats that one alone, under its id', async () => {
    farm.jump(-DAY);
    const [org, receiver] = [await farm.organization(), await startReceiver()];
    await org.save('output', 'hook', { url: receiver.url, secret: SIGNING_KEY });
    await org.see(sightings(4));
    receiver.answer = () => (receiver.requests.length === 2 ? new Promise(() => {}) : [200]);
    const doomed = await startWorker(env, farm.dataDir, '--queues', 'deliveries');
    await until(() => receiver.requests.length === 2);
    await doomed.end('SIGKILL');
    await startWorker(env, farm.dataDir, '--queues', 'deliveries');
    await until(() => receiver.requests.length === 5);
    expect(receiver.requests.map(({ headers }) => headers['webhook-id'].split('_').at(-1))).toEqual([
      '1',
      '2',
      '2',
      '3',
      '4',
    ]);
  });
});
