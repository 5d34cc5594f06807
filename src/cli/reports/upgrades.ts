import { SEVERITIES, type Severity } from '../../../engines/core/observation.js';
import { ECOSYSTEMS } from '../../../engines/dependencies/ecosystem.js';
import { VERSION_ORDERS } from '../../../engines/dependencies/version-orders.js';
import type { FindingBody } from '../../findings/index.js';

type Vuln = FindingBody['vulns'][number];

/** What to do about one version of one package in one file. */
export interface Upgrade {
  /** Its riskiest finding. */
  finding: FindingBody;
  vuln: Vuln;
  severity: Severity;
  /** The lowest version that has every known fix. */
  target: string | undefined;
  advisories: string[];
  /** Advisories that `target` does not fix. */
  unfixed: number;
  isExploited: boolean;
}

function higherFix(finding: FindingBody, a: string | undefined, b: string | undefined): string | undefined {
  const ecosystem = ECOSYSTEMS.find((each) => each === finding.evidence.ecosystem);
  if (!a || !b || !ecosystem) return a ?? b;
  return VERSION_ORDERS[ecosystem](a, b) >= 0 ? a : b;
}

/** Riskiest first. */
export function upgradesOf(findings: FindingBody[]): Upgrade[] {
  const upgrades = new Map<string, Upgrade>();
  for (const finding of findings.toSorted((a, b) => b.lc_risk - a.lc_risk)) {
    for (const vuln of finding.vulns) {
      const key = [finding.resource_urn, finding.location.path, vuln.purl].join('\0');
      const before = upgrades.get(key);
      const severities = [finding.severity, before?.severity];
      upgrades.set(key, {
        finding: before?.finding ?? finding,
        vuln,
        severity: SEVERITIES.find((severity) => severities.includes(severity)) ?? finding.severity,
        target: higherFix(finding, before?.target, vuln.fix_version),
        advisories: [...(before?.advisories ?? []), vuln.cve ?? vuln.id],
        unfixed: (before?.unfixed ?? 0) + (vuln.fix_version ? 0 : 1),
        isExploited: finding.in_kev || Boolean(before?.isExploited),
      });
    }
  }
  return [...upgrades.values()];
}
