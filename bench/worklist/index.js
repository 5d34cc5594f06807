import { medians } from '../measure.js';
import { farmWith } from './farm.js';
import { startPostgres } from './postgres.js';

const [FEW, SOME, MANY] = [10_000, 100_000, 1_000_000];
const READS = 41;
const PATIENCE_MS = 10_000;
const PAGES = [
  '',
  'status=open',
  'sort=severity',
  'sort=first_seen',
  'sort=due_at',
  'severity=CRITICAL',
  'severity=LOW',
  'kev=true',
  'owner=owner-3',
  'repo=team-3/repo-3',
  'account=team-3',
  'sla=breached',
  'status=resolved',
  'sla=due_soon',
  'reachable=true',
  'finding_class=secret',
  'source=ingest',
  'account=none',
  'cause=none',
  'status=closed',
  'q=CVE-2026-4321',
];
/** These count every finding. */
const TOTALS = ['findings/facets', 'findings/causes', 'overview'];

/** None of the seeded findings is older than 84 days. */
const slaOf = (days) => ({
  default_due_days: { CRITICAL: days, HIGH: days + 1, MEDIUM: days + 2, LOW: days + 3, INFO: days + 4 },
  rules: [{ name: 'team', match: { repo: ['team-3/*'], severity: ['CRITICAL'] }, due_days: days + 5 }],
});
const inWords = (count) => count.toLocaleString('en');
const printLine = (label, ...figures) =>
  console.log(`  ${label.padEnd(44)}${figures.map((each) => each.padStart(12)).join('')}`);

async function secondsOf(step) {
  const started = performance.now();
  await step();
  return (performance.now() - started) / 1000;
}

async function compareFirstPages(few, many) {
  console.log(`\nThe first page of 100, and totals, at ${inWords(FEW)} and at ${inWords(MANY)} findings`);
  for (const route of [...PAGES.map((search) => `findings?${search}`), ...TOTALS]) {
    const times = [[], []];
    for (const end = Date.now() + PATIENCE_MS; times[0].length < READS && Date.now() < end;) {
      for (const [at, farm] of [few, many].entries())
        times[at].push(await secondsOf(() => farm.call(`/v1/cloudsec/{oid}/${route}`)));
    }
    const [small, large] = times.map(
      (each) => each.sort((a, b) => a - b)[Math.floor(each.length / 2)] * 1000,
    );
    printLine(
      route,
      `${small.toFixed(1)} ms`,
      `${large.toFixed(1)} ms`,
      `${(large / small).toFixed(2)} times`,
    );
  }
}

async function compareReprojection({ sql, oid, applySla }) {
  let days = 100;
  async function afterTidying(step) {
    await sql.query('vacuum analyze findings');
    await sql.query('checkpoint');
    return step();
  }
  const update =
    "update findings set due_at = first_seen + $2 * interval '1 day', sla_source = 'default' where oid = $1";
  const [bare, ours] = await medians(
    () =>
      afterTidying(async () => ({ seconds: await secondsOf(() => sql.query(update, [oid, (days += 10)])) })),
    () => afterTidying(() => applySla(slaOf((days += 10)))),
  );
  const versions = async () =>
    (
      await sql.query(
        'select sum(hashtext(ctid::text || xmin::text)), (select count(*) from events) from findings',
      )
    ).rows[0];
  const before = await versions();
  const idle = await applySla(slaOf(days));
  const isUntouched = JSON.stringify(await versions()) === JSON.stringify(before);
  const breaching = await afterTidying(() => applySla({ rules: [{ name: 'all', due_days: 1 }] }));

  console.log(`\nReprojecting ${inWords(SOME)} findings`);
  const row = (label, { seconds }) =>
    printLine(label, `${seconds.toFixed(2)} s`, `${(seconds / bare.seconds).toFixed(2)} times`);
  row('a bare SQL update of their deadlines', bare);
  row(`a policy that changes ${inWords(ours.changed)}`, ours);
  row(`one that also emits ${inWords(breaching.breached)} breaches`, breaching);
  row(`one that changes ${idle.changed}; ${isUntouched ? 'no row was' : 'ROWS WERE'} written`, idle);
}

async function withWorker(farm, use) {
  const worker = await farm.startWorker();
  try {
    await use();
    return worker.peakMegabytes();
  } finally {
    await worker.stop();
  }
}

/** The worklist on a real Postgres, through real API and worker processes. */
export async function measureWorklist(scratch) {
  const postgres = startPostgres(scratch);
  const farms = [];
  try {
    console.log(
      `\nPostgres ${postgres.version}. A worker's peak memory while it gives each finding a deadline`,
    );
    for (const count of [FEW, SOME, MANY]) {
      const farm = await farmWith(count, postgres, scratch);
      farms.push(farm);
      await farm.seed();
      const megabytes = await withWorker(farm, () => farm.applySla(slaOf(75)));
      printLine(`${inWords(count)} findings`, `${megabytes.toFixed(0)} MB`);
      await farm.sql.query('vacuum analyze');
    }
    const [few, some, many] = farms;
    await many.sql.query('checkpoint');
    await compareFirstPages(few, many);
    await withWorker(some, () => compareReprojection(some));
  } finally {
    await Promise.all(farms.map((farm) => farm.stop()));
    postgres.stop();
  }
}
