import { scanInfrastructure } from '../../../support/checks.js';

/** Findings as `rule path:line`, sorted, and gaps as `code path`. */
export async function scan(files, tools = {}) {
  const { findings, gaps } = await scanInfrastructure(files, tools);
  const spell = ({ ruleId, location }) => `${ruleId.replace(/^\w+-/, '')} ${location.path}:${location.line}`;
  const atLeast = (...severities) =>
    findings
      .filter(({ severity }) => severities.includes(severity))
      .map(spell)
      .sort();
  return {
    findings,
    serious: atLeast('CRITICAL', 'HIGH', 'MEDIUM'),
    notable: atLeast('CRITICAL', 'HIGH', 'MEDIUM', 'LOW'),
    keys: findings.flatMap(({ identity }) => identity.keys).sort(),
    gaps: gaps.map(({ code, path }) => `${code} ${path}`),
    reasons: gaps.map(({ reason }) => reason).join('\n'),
  };
}

export const HARDENED =
  '{ runAsNonRoot: true, allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }';

/** Its container starts on line 9, and `more` on line 11. */
export function deployment(more = '', name = 'web') {
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  template:
    spec:
      containers:
        - name: app
          image: example.com/app:1
${more}
`;
}

export const PRIVILEGED = '          securityContext:\n            privileged: true';
