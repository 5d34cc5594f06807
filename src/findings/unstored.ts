import type { Observation } from '../../engines/core/observation.js';
import { bodyOf, type FindingBody, type Subject } from './finding.js';
import { nameFinding } from './pairing.js';

export type UnstoredFinding = FindingBody & {
  finding_id: string;
  fingerprint: string;
  status: 'open';
  sla_state: 'none';
};

/** Findings for a scan that keeps no worklist, riskiest first. */
export function unstoredFindings(subject: Subject, seen: Observation[]): UnstoredFinding[] {
  const usedIds = new Set<string>();
  const findings = seen.map((observation): UnstoredFinding => {
    const { id, fingerprint } = nameFinding(subject.urn, observation, usedIds);
    usedIds.add(id);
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
