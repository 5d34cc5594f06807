import { z } from 'zod';
import { SEVERITIES } from '../../../engines/core/observation.js';
import { clamped } from '../../platform/server/api.js';
import { withIds } from '../overlays.js';
import { type FindingRow, severityOf } from '../row.js';
import { selectFindings, selectors, type View } from './filters.js';

export const causesQuery = selectors.extend({ limit: clamped(20, 200) });

export const causesAnswer = z.object({
  causes: z.array(
    z.object({
      key: z.string().describe('The same as `urn`. Give it as `cause` to list its findings.'),
      urn: z.string(),
      kind: z.string(),
      name: z.string(),
      repo: z.string().optional(),
      count: z.number(),
      top_severity: z.enum(SEVERITIES),
      top_risk: z.number(),
    }),
  ),
  distinct: z.number().describe('How many causes there are in all.'),
});

interface Group {
  cause_urn: string;
  count: number;
  severity_rank: number;
  top_risk: number;
  example: string;
  distinct: number;
}

const MEASURES = `
  count(*)::int as count, max(severity_rank) as severity_rank, max(lc_risk) as top_risk,
  min(finding_id) as example, (count(*) over ())::int as distinct
`;

/** Findings grouped by the one thing whose edit fixes them, largest group first. */
export async function causesOf(
  view: View,
  query: z.output<typeof causesQuery>,
): Promise<z.output<typeof causesAnswer>> {
  const { sql, scope } = view;
  const groups: Group[] = await selectFindings(view, query)
    .select('cause_urn', sql.raw(MEASURES))
    .groupBy('cause_urn')
    .orderByRaw('count desc, top_risk desc, cause_urn')
    .limit(query.limit);
  const ids = groups.map(({ example }) => example);
  const examples: FindingRow[] = await withIds(sql('findings').where(scope), ids).select(
    'finding_id',
    'body',
  );
  const bodies = new Map(examples.map((row) => [row.finding_id, row.body]));
  const causes = groups.flatMap((group) => {
    const { cause_urn: urn, count, top_risk: risk } = group;
    const body = bodies.get(group.example);
    return body
      ? {
          ...body.cause,
          key: urn,
          urn,
          repo: body.repo,
          count,
          top_severity: severityOf(group),
          top_risk: risk,
        }
      : [];
  });
  return { causes, distinct: groups[0]?.distinct ?? 0 };
}
