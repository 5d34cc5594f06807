import { z } from 'zod';
import { SEVERITIES } from '../../../engines/core/observation.js';
import { counts } from '../../platform/server/api.js';
import { MAX_RISK } from '../risk.js';
import { severityOf } from '../row.js';
import { selectFindings, type View } from './filters.js';

/** The summed risk, as a power of ten, at which the volume of findings weighs all that it can. */
const FULL_VOLUME = 7;

export const postureAnswer = z.object({
  score: z.number().describe('From 0, with nothing open, to 100. Higher is worse.'),
  total_risk: z.number().describe('The sum of `lc_risk`.'),
  open_count: z.number(),
  severity_counts: counts,
  reachable_open: z.number(),
  reachable_criticals: z.number(),
  breached_count: z.number(),
});
export type Posture = z.infer<typeof postureAnswer>;

type Group = Record<'severity_rank' | 'open' | 'reachable' | 'breached' | 'risk' | 'top_risk', number>;

const MEASURES = `
  count(*)::int as open,
  (count(*) filter (where reachable))::int as reachable,
  (count(*) filter (where due_at <= :now))::int as breached,
  sum(lc_risk)::float8 as risk,
  max(lc_risk) as top_risk
`;

/** Half is the worst finding, and half the volume, on a scale that still moves with hundreds of repositories. */
function scoreOf(topRisk: number, totalRisk: number): number {
  return Math.round(50 * (topRisk / MAX_RISK + Math.min(1, Math.log10(1 + totalRisk) / FULL_VOLUME)));
}

/** Of the open findings. */
export async function postureOf(view: View): Promise<Posture> {
  const groups: Group[] = await selectFindings(view, { status: ['open'] })
    .select('severity_rank', view.sql.raw(MEASURES, { now: view.now }))
    .groupBy('severity_rank');
  const sum = (measure: keyof Group): number => groups.reduce((total, group) => total + group[measure], 0);
  const bySeverity = new Map(groups.map((group) => [severityOf(group), group]));
  return {
    score: scoreOf(Math.max(0, ...groups.map((group) => group.top_risk)), sum('risk')),
    total_risk: sum('risk'),
    open_count: sum('open'),
    severity_counts: Object.fromEntries(
      SEVERITIES.map((severity) => [severity, bySeverity.get(severity)?.open ?? 0]),
    ),
    reachable_open: sum('reachable'),
    reachable_criticals: bySeverity.get('CRITICAL')?.reachable ?? 0,
    breached_count: sum('breached'),
  };
}
