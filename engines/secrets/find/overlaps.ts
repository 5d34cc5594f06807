import { rankOf, type Rule } from '../rule.js';
import type { Confidence } from '../sighting.js';
import type { Candidate } from './candidate.js';

export type Reported = Candidate & { grade: Confidence };
type Rank = (candidate: Candidate) => number;

/** When a specific rule knows a value for a sample, a general rule may not report that same value. */
function withoutQuiet(candidates: Candidate[], rank: Rank): Reported[] {
  const quietRanks = new Map<number, number>();
  for (const candidate of candidates) {
    if (candidate.grade !== 'quiet' || candidate.isPart) continue;
    quietRanks.set(candidate.end, Math.min(rank(candidate), quietRanks.get(candidate.end) ?? Infinity));
  }
  return candidates.filter((candidate): candidate is Reported => {
    const isOverruled = !candidate.isPart && (quietRanks.get(candidate.end) ?? Infinity) < rank(candidate);
    return candidate.grade !== 'quiet' && !isOverruled;
  });
}

/** The candidates to report, in the order of the text. Of those that overlap, the most specific stays. */
export function mostSpecific(candidates: Candidate[], rules: Map<string, Rule>): Reported[] {
  const rank: Rank = ({ rule }) => {
    const known = rules.get(rule);
    return known ? rankOf(known) : Infinity;
  };
  const inOrder = withoutQuiet(candidates, rank).sort(
    (a, b) => a.start - b.start || b.end - a.end || rank(a) - rank(b),
  );
  const kept: Reported[] = [];
  for (const candidate of inOrder) {
    const last = kept.at(-1);
    if (!last || candidate.start >= last.end || (last.isPart && candidate.isPart)) {
      kept.push(candidate);
      continue;
    }
    // What was found inside base64 says more than a rule for the whole of it.
    const isDeeper = candidate.isPart && rank(candidate) === rank(last);
    const winner = isDeeper || rank(candidate) < rank(last) ? candidate : last;
    kept[kept.length - 1] = { ...winner, name: winner.name ?? last.name ?? candidate.name };
  }
  return kept;
}
