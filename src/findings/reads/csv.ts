import { type Cell, csvLines } from '../../platform/csv.js';
import type { Finding } from '../finding.js';
import type { View } from './filters.js';
import { listFindings, type ListQuery } from './list.js';

export const MAX_CSV_ROWS = 100_000;
const ROWS_PER_READ = 1000;

const OWN_FIELDS = [
  'finding_id',
  'status',
  'severity',
  'lc_risk',
  'finding_class',
  'engine',
  'rule_id',
  'title',
  'account',
  'repo',
  'resource_urn',
  'reachable',
  'in_kev',
  'epss',
  'owner',
  'ticket',
  'resolved_by',
  'resolution_expires_at',
  'due_at',
  'sla_state',
  'sla_source',
  'first_seen',
  'last_seen',
  'closed_at',
  'source',
  'remediation',
] as const;

function ofVulns(field: 'cve' | 'package' | 'package_version' | 'fix_version'): (finding: Finding) => Cell {
  return ({ vulns }) => [...new Set(vulns.flatMap((vuln) => vuln[field] ?? []))].join(' ');
}

/** Programs go by these positions, so a new column goes at the end. */
const COLUMNS: Record<string, (finding: Finding) => Cell> = {
  ...Object.fromEntries(OWN_FIELDS.map((field) => [field, (finding: Finding) => finding[field]])),
  path: ({ location }) => location.path,
  line: ({ location }) => location.line,
  cwe: ({ cwe }) => cwe.join(' '),
  cve: ofVulns('cve'),
  package: ofVulns('package'),
  package_version: ofVulns('package_version'),
  fix_version: ofVulns('fix_version'),
  resolution: ({ resolution }) => resolution?.kind,
  resolution_reason: ({ resolution }) => resolution?.reason,
};

/** Reads the first page at once, so that a bad cursor is refused before any of the file is sent. */
export async function findingsAsCsv(
  view: View,
  query: ListQuery,
  maxRows: number,
): Promise<AsyncIterable<string>> {
  const read = (cursor: string | undefined, written: number): Promise<[Finding[], string]> =>
    listFindings(view, { ...query, cursor, limit: Math.min(ROWS_PER_READ, maxRows - written) });
  const first = await read(query.cursor, 0);

  async function* lines(): AsyncIterable<string> {
    yield csvLines([Object.keys(COLUMNS)]);
    for (let [page, written] = [first, 0]; ; page = await read(page[1], written)) {
      const [findings, cursor] = page;
      yield csvLines(findings.map((finding) => Object.values(COLUMNS).map((cell) => cell(finding))));
      written += findings.length;
      if (!cursor) return;
      if (written < maxRows) continue;
      yield `# truncated at ${maxRows} rows\r\n# next_cursor=${cursor}\r\n`;
      return;
    }
  }
  return lines();
}
