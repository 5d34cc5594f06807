import type { Knex } from 'knex';
import { SEVERITIES, type Severity } from '../../engines/core/observation.js';
import type { Sql } from '../platform/database/database.js';
import { severityRank } from './store.js';

export interface OpenCounts {
  total: number;
  byClass: Record<string, number>;
  bySeverity: Record<string, number>;
  topSeverity: Severity | null;
}

export interface CountRow {
  subject: string;
  finding_class: string;
  severity_rank: number;
  count: number;
}

/** A subquery for the organization's subjects that have an open finding. */
export function subjectsWithFindings(sql: Sql, oid: string): Knex.QueryBuilder {
  return sql('findings').where({ oid, closed_at: null }).select('subject');
}

/** `subjects` is a list of URNs, or a subquery for them. */
export function countOpenFindings(
  sql: Sql,
  oid: string,
  subjects: string[] | Knex.QueryBuilder,
): Promise<CountRow[]> {
  return subjectsWithFindings(sql, oid)
    .whereIn('subject', subjects)
    .select('finding_class', 'severity_rank', sql.raw('count(*)::int as count'))
    .groupBy('subject', 'finding_class', 'severity_rank');
}

export function sumCounts(rows: CountRow[]): OpenCounts {
  const counts: OpenCounts = { total: 0, byClass: {}, bySeverity: {}, topSeverity: null };
  for (const severity of SEVERITIES) {
    for (const { finding_class: name, count } of rows.filter(
      (row) => row.severity_rank === severityRank(severity),
    )) {
      counts.total += count;
      counts.byClass[name] = (counts.byClass[name] ?? 0) + count;
      counts.bySeverity[severity] = (counts.bySeverity[severity] ?? 0) + count;
      counts.topSeverity ??= severity;
    }
  }
  return counts;
}
