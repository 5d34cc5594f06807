import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { trivyParity } from '../../bench/trivy-parity.js';
import { readRuleSources } from '../../engines/core/shipped/rule-sources.js';

describe('the comparison with Trivy', () => {
  it('counts what we found on the same resource, what is explained, and the rest', () => {
    const reported = (ID, name, StartLine, Severity = 'HIGH') => ({
      ID,
      Severity,
      Message: `Container 'app' of Deployment '${name}' is unsafe`,
      CauseMetadata: { StartLine, EndLine: StartLine + 3 },
    });
    const Misconfigurations = [
      reported('KSV017', 'web', 9),
      reported('KSV-0017', 'api', 30),
      reported('DS-0022', 'web', 1),
      reported('KSV-0011', 'web', 9, 'LOW'),
    ];
    const finding = {
      engine: 'iac',
      rule_id: 'kubernetes-privileged-container',
      location: { path: 'a.yaml', line: 12 },
      evidence: { resource_type: 'kubernetes.container', block: 'Deployment/web/app' },
    };
    const trivy = { Results: [{ Target: 'a.yaml', Type: 'kubernetes', Misconfigurations }] };
    expect(trivyParity(trivy, { findings: [finding] })).toEqual({
      total: 3,
      found: 1,
      explained: 1,
      missed: { 'KSV-0017': ['a.yaml:30'] },
    });
  });

  it('names only checks that we have', () => {
    const table = load(readFileSync('bench/trivy-parity.yml', 'utf8'));
    const ids = new Set(readRuleSources('iac/rules').map(({ id }) => id));
    const named = Object.values(table).flatMap(({ rules = [] }) => rules.flat());
    expect(named.filter((id) => !ids.has(id))).toEqual([]);
  });
});
