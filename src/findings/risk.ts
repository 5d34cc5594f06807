import type { Observation, Severity } from '../../engines/core/observation.js';

const SEVERITY_POINTS: Record<Severity, number> = {
  CRITICAL: 600,
  HIGH: 400,
  MEDIUM: 200,
  LOW: 80,
  INFO: 10,
};
const EPSS_POINTS = 200;
const KEV_POINTS = 200;
/** A flaw in a development tool does not ship. Malware there runs all the same. */
const DEVELOPMENT_RADIUS = 0.6;
/** Nothing classifies a repository as more or less critical. */
const CRITICALITY = 1;

/** (severity + EPSS + KEV) × criticality × blast radius, from 0 to 1000. */
export function riskOf(seen: Observation): { lc_risk: number; risk_breakdown: Record<string, number> } {
  const severity = SEVERITY_POINTS[seen.severity];
  const epss = Math.round((seen.epss?.score ?? 0) * EPSS_POINTS);
  const kev = seen.inKev ? KEV_POINTS : 0;
  const isDevelopmentOnly = seen.findingClass === 'vulnerability' && seen.vulns?.every(({ dev }) => dev);
  const radius = isDevelopmentOnly ? DEVELOPMENT_RADIUS : 1;
  return {
    lc_risk: Math.round((severity + epss + kev) * CRITICALITY * radius),
    risk_breakdown: { severity, epss, kev, criticality: CRITICALITY, blast_radius: radius },
  };
}
