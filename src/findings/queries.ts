import type { Knex } from 'knex';
import { z } from 'zod';
import { ENGINES } from '../../engines/core/gap.js';
import { SEVERITIES } from '../../engines/core/observation.js';
import type { Sql } from '../platform/database/database.js';
import {
  containing,
  cursorText,
  cursorTime,
  pageOf,
  pageQuery,
  readCursor,
} from '../platform/database/paging.js';
import { repeatable, selector } from '../platform/server/api.js';
import { type Finding, FINDING_CLASSES, STATUSES } from './finding.js';
import { type FindingRow, severityRank } from './store.js';

const SORT_COLUMNS = { lc_risk: 'lc_risk', severity: 'severity_rank', first_seen: 'first_seen' } as const;
const anySeverity = z.preprocess((text) => String(text).toUpperCase(), z.enum(SEVERITIES));

// Strict, because a filter that was ignored would answer with findings that the caller did not ask for.
export const findingsQuery = z.strictObject({
  severity: repeatable(anySeverity),
  finding_class: repeatable(z.enum(FINDING_CLASSES)),
  engine: repeatable(z.enum(ENGINES)),
  status: repeatable(z.enum(STATUSES)).describe('Closed findings are left out unless asked for.'),
  account: repeatable(z.string()),
  repo: repeatable(z.string()),
  source: z.enum(['hosted', 'ingest', 'other', 'none', 'both']).optional(),
  reachable: selector,
  kev: selector,
  q: z.string().max(256).optional().describe('Text in the title, an advisory id, a package or the path.'),
  sort: z.enum(['lc_risk', 'severity', 'first_seen']).default('lc_risk'),
  order: z.enum(['asc', 'desc']).default('desc'),
  ...pageQuery,
});
type FindingsQuery = z.infer<typeof findingsQuery>;

function present(row: FindingRow): Finding {
  return {
    ...row.body,
    finding_id: row.finding_id,
    fingerprint: row.fingerprint,
    source: row.source,
    status: row.closed_at ? 'closed' : 'open',
    closure_held: row.closure_held_by !== null,
    sla_state: 'none',
    first_seen: row.first_seen,
    last_seen: row.last_seen,
    closed_at: row.closed_at ?? undefined,
  };
}

function applyFilters(query: Knex.QueryBuilder, filter: FindingsQuery): void {
  for (const column of ['finding_class', 'engine', 'account', 'repo'] as const) {
    if (filter[column]) query.whereIn(column, filter[column]);
  }
  const { status = ['open'], severity, source, reachable, kev, q } = filter;
  if (!status.includes('closed')) query.whereNull('closed_at');
  if (!status.includes('open')) query.whereNotNull('closed_at');
  if (severity) query.whereIn('severity_rank', severity.map(severityRank));
  if (source && source !== 'both') query.where({ source });
  if (reachable !== undefined)
    query.whereRaw("coalesce((body->>'reachable')::boolean, false) = ?", [reachable]);
  if (kev !== undefined) query.where({ in_kev: kev });
  if (q) query.whereILike('search_text', containing(q));
}

export async function listFindings(
  sql: Sql,
  oid: string,
  filter: FindingsQuery,
): Promise<[Finding[], string]> {
  const { sort, order, limit } = filter;
  const column = SORT_COLUMNS[sort];
  const query = sql<FindingRow>('findings').where({ oid }).modify(applyFilters, filter);
  const value = sort === 'first_seen' ? cursorTime : z.number().int().min(0).max(1000);
  const after = readCursor(filter.cursor, z.tuple([z.literal(`${sort} ${order}`), value, cursorText]));
  if (after)
    query.whereRaw(`(??, finding_id) ${order === 'desc' ? '<' : '>'} (?, ?)`, [column, after[1], after[2]]);
  const rows: FindingRow[] = await query
    .orderBy(column, order)
    .orderBy('finding_id', order)
    .limit(limit + 1);
  const [page, cursor] = pageOf(rows, limit, (row) => [`${sort} ${order}`, row[column], row.finding_id]);
  return [page.map(present), cursor];
}

export async function findFinding(sql: Sql, oid: string, id: string): Promise<Finding | undefined> {
  const row = await sql<FindingRow>('findings').where({ oid, finding_id: id }).first();
  return row && present(row);
}
