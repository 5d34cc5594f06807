import type { Observation } from '../../engines/core/observation.js';
import { hashOf } from '../platform/hash.js';
import type { FindingState } from './claim.js';

const ID_LENGTH = 24;

function handle(engine: string, anchor: string, key: string): string {
  return `${engine}\0${anchor}\0${key}`;
}

/** Open before closed, then the oldest: when a late alias joins two findings, that one lives on. */
function bySeniority(a: FindingState, b: FindingState): number {
  return Number(a.isClosed) - Number(b.isClosed) || +a.firstSeen - +b.firstSeen || (a.id < b.id ? -1 : 1);
}

/** Gives each observation the earlier finding that it continues, if there is one. None is given twice. */
export function pair(prior: FindingState[], seen: Observation[]): Map<Observation, FindingState> {
  const byHandle = new Map<string, FindingState[]>();
  for (const state of prior) {
    for (const key of state.trace.keys) {
      const name = handle(state.engine, state.trace.anchor, key);
      byHandle.set(name, [...(byHandle.get(name) ?? []), state]);
    }
  }
  const pairs = new Map<Observation, FindingState>();
  const taken = new Set<FindingState>();
  for (const observation of seen) {
    const { anchor, keys } = observation.identity;
    const candidates = keys.flatMap((key) => byHandle.get(handle(observation.engine, anchor, key)) ?? []);
    const [match] = candidates.filter((state) => !taken.has(state)).sort(bySeniority);
    if (!match) continue;
    taken.add(match);
    pairs.set(observation, match);
  }
  return pairs;
}

/** The same observation always gets the same name, unless a finding that moved away still bears it. */
export function nameFinding(
  subjectUrn: string,
  { engine, identity }: Observation,
  usedIds: ReadonlySet<string>,
): { id: string; fingerprint: string } {
  for (let ordinal = 0; ; ordinal += 1) {
    const fingerprint = hashOf(subjectUrn, engine, identity.anchor, identity.keys[0], ordinal);
    const id = `fnd_${fingerprint.slice(0, ID_LENGTH)}`;
    if (!usedIds.has(id)) return { id, fingerprint };
  }
}
