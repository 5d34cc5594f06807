import { randomUUID } from 'node:crypto';
import { Refusal } from '../../platform/errors.js';
import { VERSION } from '../../platform/installation.js';
import type { DispositionKind, Finding } from '../finding.js';
import { present } from '../present.js';
import type { FindingRow } from '../row.js';
import { selectFindings, type View } from './filters.js';

const MAX_FINDINGS = 20_000;

/** Least reassuring first. */
const ANALYSES: Record<DispositionKind | 'undecided', object> = {
  undecided: { state: 'in_triage' },
  accepted: { state: 'exploitable', response: ['will_not_fix'] },
  mitigated: { state: 'not_affected', justification: 'protected_by_mitigating_control' },
  false_positive: { state: 'false_positive' },
};

/** What is said of one advisory in one package of one repository. */
interface Statement {
  finding: Finding;
  vuln: Finding['vulns'][number];
  ref: string;
}

function comfortOf({ resolution }: Finding): number {
  return Object.keys(ANALYSES).indexOf(resolution?.kind ?? 'undecided');
}

/** The decided dependency findings, and the undecided ones about the same advisory in the same repository. */
async function findingsToExport(view: View, repo: string | undefined): Promise<Finding[]> {
  const filter = { engine: ['dependencies' as const], repo: repo === undefined ? undefined : [repo] };
  const decided = selectFindings(view, { ...filter, status: ['resolved'] }).select('subject', 'rule_id');
  const rows: FindingRow[] = await selectFindings(view, filter)
    .whereIn(['subject', 'rule_id'], decided)
    .orderBy(['subject', 'rule_id', 'finding_id'])
    .limit(MAX_FINDINGS + 1);
  if (rows.length <= MAX_FINDINGS) return rows.map((row) => present(row, view.now));
  throw new Refusal(
    400,
    'export_too_large',
    `there are over ${MAX_FINDINGS} decisions; export one repo at a time`,
    'repo',
  );
}

/** One package can be in several lockfiles. It is never called safer than the least reassuring of them. */
function statementsOf(findings: Finding[], isOneRepo: boolean): Statement[] {
  const weakest = new Map<string, Statement>();
  const decided = new Set<string>();
  for (const finding of findings) {
    for (const vuln of finding.vulns) {
      const ref = isOneRepo ? vuln.purl : `${finding.resource_name}|${vuln.purl}`;
      const key = `${ref} ${finding.rule_id}`;
      const other = weakest.get(key);
      if (!other || comfortOf(finding) < comfortOf(other.finding)) weakest.set(key, { finding, vuln, ref });
      if (finding.resolution) decided.add(key);
    }
  }
  return [...decided].flatMap((key) => weakest.get(key) ?? []);
}

function vulnerabilityOf({ finding, vuln, ref }: Statement): object {
  const { resolution } = finding;
  const properties = {
    finding_id: finding.finding_id,
    resolved_by: finding.resolved_by,
    expires_at: finding.resolution_expires_at?.toISOString(),
    ticket: finding.ticket,
  };
  const id = vuln.cve ?? vuln.id;
  const otherNames = [...new Set([vuln.id, ...vuln.aliases])].filter((name) => name !== id);
  return {
    id,
    references: otherNames.map((name) => ({ id: name, source: { name: 'OSV' } })),
    description: finding.title,
    ratings: [{ severity: finding.severity.toLowerCase() }],
    analysis: {
      ...ANALYSES[resolution?.kind ?? 'undecided'],
      detail: resolution
        ? resolution.reason || undefined
        : 'It is decided in some lockfiles, but not in all.',
      lastUpdated: resolution?.at.toISOString(),
    },
    affects: [{ ref }],
    properties: Object.entries(properties).flatMap(([name, value]) =>
      value ? { name: `scanfarm:${name}`, value } : [],
    ),
  };
}

function componentOf({ finding, vuln, ref }: Statement): object {
  const { package: name, package_version: version, purl } = vuln;
  const properties = [{ name: 'scanfarm:repo', value: finding.resource_name }];
  return { type: 'library', 'bom-ref': ref, name, version, purl, properties };
}

/** A mistyped name must not pass for a repository with no decisions. */
async function checkIsScanned({ sql, scope }: View, repo: string): Promise<void> {
  const suffix = `:Repository:${repo}`;
  const claims = sql('claims')
    .where({ oid: scope.oid })
    .whereRaw('right(subject, length(?)) = ?', [suffix, suffix]);
  if (!(await claims.first('subject')))
    throw new Refusal(
      404,
      'repo_not_found',
      `no repository ${repo} has been scanned; give owner/name`,
      'repo',
    );
}

/** CycloneDX 1.6. For one repository, components have the references that they have in its bill of materials. */
export async function decisionsAsVex(view: View, repo: string | undefined): Promise<Record<string, unknown>> {
  if (repo !== undefined) await checkIsScanned(view, repo);
  const statements = statementsOf(await findingsToExport(view, repo), repo !== undefined);
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${randomUUID()}`,
    version: 1,
    metadata: {
      timestamp: view.now.toISOString(),
      tools: { components: [{ type: 'application', name: 'scanfarm', version: VERSION }] },
      component: repo === undefined ? undefined : { type: 'application', name: repo },
    },
    components: [...new Map(statements.map((each) => [each.ref, each])).values()].map(componentOf),
    vulnerabilities: statements.map(vulnerabilityOf),
  };
}
