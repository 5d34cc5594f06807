import type { Knex } from 'knex';
import { SEVERITIES, type Severity } from '../../engines/core/observation.js';
import { selectFindings, type View } from './reads/filters.js';
import { severityRank } from './row.js';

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
export function subjectsWithFindings(view: View): Knex.QueryBuilder {
  return selectFindings(view, { status: ['open'] }).select('subject');
}

/** `subjects` is a list of URNs, or a subquery for them. */
export function countFindings(
  view: View,
  subjects: string[] | Knex.QueryBuilder,
  status: ('open' | 'resolved')[] = ['open'],
): Promise<CountRow[]> {
  return selectFindings(view, { status })
    .whereIn('subject', subjects)
    .select('subject', 'finding_class', 'severity_rank', view.sql.raw('count(*)::int as count'))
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
