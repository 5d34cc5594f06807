import type { Observation } from '../../core/observation.js';

const NOTICE =
  /^#.*\b(?:do not (?:edit|modify)|auto-?generated|(?:automatically|was) generated|generated (?:by|file))\b/im;
const MAX_NOTICE_OFFSET = 1500;
const MAX_COPIES = 50;

/** True when the comments at the top of a file say that a tool wrote it. */
export function isGenerated(text: string): boolean {
  return NOTICE.test(/^(?:(?:#.*|---|\s*)\n)*/.exec(text.slice(0, MAX_NOTICE_OFFSET))?.[0] ?? '');
}

/**
 * A committed bundle repeats the findings of the sources that it was built from, and is not where to fix them.
 * Each is listed on its source's finding instead. One that has no source in the repository stays.
 */
export function withoutGeneratedCopies(observations: Observation[]): Observation[] {
  const isCopy = ({ evidence }: Observation): boolean => evidence.generated === true;
  if (!observations.some(isCopy)) return observations;
  // A test or an example never stands for something that is deployed.
  const keysOf = ({ identity, evidence }: Observation): string[] => (evidence.purpose ? [] : identity.keys);
  const copiesByKey = new Map<string, Set<string>>();
  for (const source of observations)
    if (!isCopy(source)) for (const key of keysOf(source)) copiesByKey.set(key, new Set());
  const kept = observations.filter((observation) => {
    const copies = isCopy(observation)
      ? keysOf(observation).flatMap((key) => copiesByKey.get(key) ?? [])
      : [];
    for (const paths of copies) paths.add(observation.location.path);
    return copies.length === 0;
  });
  return kept.map((observation) => {
    const paths = new Set(keysOf(observation).flatMap((key) => [...(copiesByKey.get(key) ?? [])]));
    if (paths.size === 0) return observation;
    return {
      ...observation,
      evidence: { ...observation.evidence, copies: [...paths].sort().slice(0, MAX_COPIES) },
    };
  });
}
