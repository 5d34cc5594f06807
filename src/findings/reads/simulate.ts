import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import { SECOND } from '../../platform/duration.js';
import { findingSummary } from '../finding.js';
import { projectedRows, withIds } from '../overlays.js';
import { findingMatcher, underCeiling } from '../policies/matching.js';
import { suppressionMatch } from '../policies/schemas.js';
import { present } from '../present.js';
import { REOPENED_BY_PERSON } from '../project.js';
import { type FindingRow, hasPersonsDisposition, type Projected } from '../row.js';
import { statusOf } from '../status.js';
import type { View } from './filters.js';

const MAX_ROWS = 50_000;
const TIME_LIMIT = 15 * SECOND;
const ROWS_PER_READ = 2000;
const MAX_SAMPLE = 100;

export const simulation = z.strictObject({
  match: suppressionMatch.default({}),
  sample_limit: z.number().int().min(0).default(25).describe(`Clamped to ${MAX_SAMPLE}.`),
});

const sample = z.array(findingSummary);

export const simulationAnswer = z.object({
  evaluated: z
    .number()
    .describe('Findings that a rule could take: all but the closed, and those that a person has decided.'),
  matched: z.number(),
  partial: z.number().describe('These match, but are above the severity ceiling.'),
  indeterminate: z
    .number()
    .describe('These match but for `repo`, and are in no repository. A rule leaves them.'),
  truncated: z.boolean().describe('It stopped at 50,000 findings or 15 seconds.'),
  sample,
  partial_sample: sample,
  indeterminate_sample: sample,
});

type Verdict = 'matched' | 'partial' | 'indeterminate';

function judge(match: z.output<typeof suppressionMatch>): (finding: Projected) => Verdict | undefined {
  const [matches, isLowEnough] = [findingMatcher(match), underCeiling(match)];
  const matchesOtherwise = findingMatcher({ ...match, repo: undefined });
  return (finding) => {
    if (matches(finding)) return isLowEnough(finding) ? 'matched' : 'partial';
    return finding.repo === null && matchesOtherwise(finding) ? 'indeterminate' : undefined;
  };
}

function isInPolicysReach(finding: Projected, now: Date): boolean {
  const isDecided = hasPersonsDisposition(finding) && statusOf(finding, now) !== 'open';
  return !isDecided && finding.waiver !== REOPENED_BY_PERSON;
}

/** What a suppression rule with this match would take, riskiest first. */
export async function simulate(
  view: View,
  asked: z.output<typeof simulation>,
  clock: Clock,
): Promise<z.output<typeof simulationAnswer>> {
  const { sql, scope, now } = view;
  const verdictOf = judge(asked.match);
  const found: Record<Verdict, string[]> = { matched: [], partial: [], indeterminate: [] };
  let [read, evaluated] = [0, 0];
  let last: Projected | undefined;
  do {
    const query = projectedRows(sql, scope)
      .whereNull('closed_at')
      .orderByRaw('lc_risk desc, finding_id desc');
    if (last) query.whereRaw('(lc_risk, finding_id) < (?, ?)', [last.lc_risk, last.finding_id]);
    const rows = await query.limit(ROWS_PER_READ + 1);
    for (const finding of rows.slice(0, ROWS_PER_READ).filter((row) => isInPolicysReach(row, now))) {
      const verdict = verdictOf(finding);
      if (verdict) found[verdict].push(finding.finding_id);
      evaluated += 1;
    }
    read += ROWS_PER_READ;
    last = rows.length > ROWS_PER_READ ? rows[ROWS_PER_READ - 1] : undefined;
  } while (last && read < MAX_ROWS && +clock() - +now < TIME_LIMIT);

  async function sampleOf(verdict: Verdict): Promise<z.output<typeof sample>> {
    const ids = found[verdict].slice(0, Math.min(asked.sample_limit, MAX_SAMPLE));
    const rows: FindingRow[] = await withIds(sql('findings').where(scope), ids).orderByRaw(
      'lc_risk desc, finding_id desc',
    );
    return rows.map((row) => present(row, now));
  }
  return {
    evaluated,
    matched: found.matched.length,
    partial: found.partial.length,
    indeterminate: found.indeterminate.length,
    truncated: last !== undefined,
    sample: await sampleOf('matched'),
    partial_sample: await sampleOf('partial'),
    indeterminate_sample: await sampleOf('indeterminate'),
  };
}
