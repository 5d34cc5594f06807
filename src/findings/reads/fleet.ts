import { z } from 'zod';
import { SEVERITIES } from '../../../engines/core/observation.js';
import { CLOUD_SECURITY, holds, type Standing } from '../../access/index.js';
import { cursorText, nextCursor, pageOf, pageQuery, readCursor } from '../../platform/database/paging.js';
import { Refusal } from '../../platform/errors.js';
import type { Log } from '../../platform/log.js';
import { clamped, counts, repeatable } from '../../platform/server/api.js';
import { estateAnswer, type ReadEstate } from './estate.js';
import { selectFindings, type View } from './filters.js';
import { postureAnswer, postureOf } from './posture.js';
import { trendAnswer, trendDays, trendOf } from './trend.js';

const MAX_ORGANIZATIONS = 500;
const RULES_SHOWN = 20;

export const fleetQuery = z.strictObject({
  oids: repeatable(z.string()),
  group: z.string().optional().describe('Only organizations that are in this group.'),
  trend_days: trendDays,
  cursor: pageQuery.cursor,
  limit: clamped(25, 100),
});
type FleetQuery = z.output<typeof fleetQuery>;

const rowAnswer = z.object({
  oid: z.string(),
  name: z.string(),
  ...postureAnswer.shape,
  trend: trendAnswer,
  trend_direction: z.enum(['improving', 'worsening', 'flat']).describe('By `total_risk`, over the trend.'),
  ...estateAnswer.shape,
});
type Row = z.output<typeof rowAnswer>;

const rollupsAnswer = z.object({
  open_count: z.number(),
  severity_counts: counts,
  failing_orgs: z.array(z.string()).describe('Those with a repository whose latest scan failed.'),
  recurring_rules: z
    .array(z.object({ rule_id: z.string(), orgs: z.number(), findings: z.number() }))
    .describe(`The ${RULES_SHOWN} that are open in the most organizations.`),
});
type Rollups = z.output<typeof rollupsAnswer>;

export const fleetAnswer = z.object({
  orgs: z.array(rowAnswer),
  rollups: rollupsAnswer.optional().describe('Of all the organizations, on the first page only.'),
  total_orgs: z.number(),
  skipped: z.object({ not_enabled: z.number(), lookup_failed: z.number() }),
  next_cursor: nextCursor,
});

interface Fleet {
  standings: Standing[];
  viewOf: (oid: string) => View;
  readEstate: ReadEstate;
  log: Log;
}

async function rowOf({ viewOf, readEstate }: Fleet, { oid, name }: Standing, days: number): Promise<Row> {
  const view = viewOf(oid);
  const posture = await postureOf(view);
  const trend = await trendOf(view, days, posture);
  const change = posture.total_risk - (trend[0]?.total_risk ?? 0);
  const moving = change > 0 ? 'worsening' : 'improving';
  return {
    oid,
    name,
    ...posture,
    trend,
    trend_direction: change === 0 ? 'flat' : moving,
    ...(await readEstate(view)),
  };
}

async function rollupsOf({ viewOf }: Fleet, rows: Row[]): Promise<Rollups> {
  const rules = new Map<string, Rollups['recurring_rules'][number]>();
  for (const { oid } of rows) {
    const view = viewOf(oid);
    const groups: { rule_id: string; count: number }[] = await selectFindings(view, { status: ['open'] })
      .select('rule_id', view.sql.raw('count(*)::int as count'))
      .groupBy('rule_id');
    for (const { rule_id: id, count } of groups) {
      const { orgs = 0, findings = 0 } = rules.get(id) ?? {};
      rules.set(id, { rule_id: id, orgs: orgs + 1, findings: findings + count });
    }
  }
  const sum = (countOf: (row: Row) => number | undefined): number =>
    rows.reduce((total, row) => total + (countOf(row) ?? 0), 0);
  const ranked = [...rules.values()].sort(
    (a, b) => b.orgs - a.orgs || b.findings - a.findings || (a.rule_id < b.rule_id ? -1 : 1),
  );
  return {
    open_count: sum((row) => row.open_count),
    severity_counts: Object.fromEntries(
      SEVERITIES.map((severity) => [severity, sum((row) => row.severity_counts[severity])]),
    ),
    failing_orgs: rows
      .filter(({ coverage }) => coverage.some(({ failing }) => failing > 0))
      .map(({ oid }) => oid),
    recurring_rules: ranked.slice(0, RULES_SHOWN),
  };
}

/** An organization that cannot be read is counted, and does not fail the others. */
export async function fleetOverview(fleet: Fleet, query: FleetQuery): Promise<z.output<typeof fleetAnswer>> {
  const { group, limit } = query;
  const oids = query.oids?.flatMap((each) => each.toLowerCase().split(','));
  const permitted = fleet.standings
    .filter(({ oid, groups }) => (!oids || oids.includes(oid)) && (!group || groups.includes(group)))
    .filter(({ permissions }) => holds(permissions, 'cloudsec.get'))
    .sort((a, b) => (a.oid < b.oid ? -1 : 1));
  if (permitted.length > MAX_ORGANIZATIONS) {
    const cause = `one call covers ${MAX_ORGANIZATIONS} organizations at most; narrow it with oids or group`;
    throw new Refusal(400, 'too_many_organizations', cause, 'oids');
  }
  const enabled = permitted.filter(({ subscriptions }) => subscriptions.includes(CLOUD_SECURITY));
  const last = readCursor(query.cursor, cursorText);
  const [page, cursor] = pageOf(
    enabled.filter(({ oid }) => oid > (last ?? '')),
    limit,
    ({ oid }) => oid,
  );

  const wanted = last === undefined ? enabled : page;
  const rows: Row[] = [];
  for (const standing of wanted) {
    try {
      rows.push(await rowOf(fleet, standing, query.trend_days));
    } catch (error) {
      fleet.log.warn({ err: error, oid: standing.oid }, 'the fleet board left an organization out');
    }
  }
  return {
    orgs: rows.filter((row) => page.some(({ oid }) => oid === row.oid)),
    rollups: last === undefined ? await rollupsOf(fleet, rows) : undefined,
    total_orgs: enabled.length,
    skipped: { not_enabled: permitted.length - enabled.length, lookup_failed: wanted.length - rows.length },
    next_cursor: cursor,
  };
}
