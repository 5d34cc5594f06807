import type { Observation } from '../../engines/core/observation.js';
import { bodyOf, type Subject } from './body.js';
import type { FindingBody } from './finding.js';
import { nameFrom } from './pairing.js';

export type UnstoredFinding = FindingBody & {
  finding_id: string;
  fingerprint: string;
  status: 'open';
  sla_state: 'none';
};

function byPlace({ location: a }: Observation, { location: b }: Observation): number {
  if (a.path === b.path) return a.line - b.line;
  return a.path < b.path ? -1 : 1;
}

/**
 * Findings for a scan that keeps no worklist, riskiest first. With no earlier scan to show a rename, an id
 * holds no path; findings that are otherwise alike are numbered in the order of their places.
 */
export function unstoredFindings(subject: Subject, seen: Observation[]): UnstoredFinding[] {
  const counts = new Map<string, number>();
  const findings = seen.toSorted(byPlace).map((observation): UnstoredFinding => {
    const { engine, identity } = observation;
    const key = `${engine} ${identity.portableKey ?? identity.keys[0]}`;
    const ordinal = counts.get(key) ?? 0;
    counts.set(key, ordinal + 1);
    const { id, fingerprint } = nameFrom(subject.urn, key, ordinal);
    return {
      finding_id: id,
      fingerprint,
      ...bodyOf(subject, observation),
      status: 'open',
      sla_state: 'none',
    };
  });
  return findings.sort((a, b) => b.lc_risk - a.lc_risk);
}
