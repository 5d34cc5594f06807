import type { z } from 'zod';
import { repositoryAnswer } from '../code/index.js';
import { findingSchema } from '../findings/index.js';
import { Failure } from '../platform/errors.js';
import { plural } from '../platform/text.js';
import { type ClientOptions, FarmClient } from './client.js';
import { columns, wantsColor } from './reports/columns.js';
import { renderTable, type TableReport } from './reports/table.js';
import { print, printJson } from './terminal.js';

export interface FindingsOptions extends ClientOptions {
  repo?: string[];
  severity?: string[];
  engine?: string[];
  status?: string[];
  limit?: number;
  info?: boolean;
  format: string;
}

/** A repository whose latest scan failed, or that has had none, is not known to be clean either. */
function gapsOf({
  repo,
  gaps,
  last_error: error,
  scan_status: status,
}: z.output<typeof repositoryAnswer>): TableReport['gaps'] {
  const named = gaps.map((gap) => ({ ...gap, repo }));
  if (error) return [{ repo, path: '', reason: `the latest scan failed (${error})` }, ...named];
  return status === 'unknown' ? [{ repo, path: '', reason: 'it has not been scanned yet' }] : named;
}

export async function findings(options: FindingsOptions): Promise<void> {
  const client = await FarmClient.open(options);
  const query = (['repo', 'severity', 'engine', 'status'] as const).flatMap((key) =>
    (options[key] ?? []).map((value): [string, string] => [key, value]),
  );
  // Repositories are read first, so that one that shows as scanned has its findings in the list.
  const everything = await client.list('/v1/cloudsec/{oid}/code/repos', 'repos', repositoryAnswer, []);
  const found = await client.list(
    '/v1/cloudsec/{oid}/findings',
    'findings',
    findingSchema,
    query,
    options.limit,
  );
  const unknown = options.repo?.find((name) => ![...everything, ...found].some(({ repo }) => repo === name));
  if (unknown)
    throw new Failure('repo_not_found', `the farm has no repository ${unknown}; see \`scanfarm repo list\``);
  const repositories = everything.filter(({ repo }) => options.repo?.includes(repo) ?? true);
  const gaps = repositories.flatMap(gapsOf);

  if (options.format === 'json') return printJson({ findings: found, gaps });
  if (found.some(({ status }) => status !== 'open')) {
    const rows = found.map(({ status, severity, repo = '', location, title }) => [
      status,
      severity,
      repo,
      location.path,
      title,
    ]);
    return print(
      columns(['STATUS', 'SEVERITY', 'REPOSITORY', 'WHERE', 'WHAT'], rows, wantsColor()).join('\n'),
    );
  }
  const [only] = repositories;
  const scope =
    only && repositories.length === 1 ? only.repo : plural(repositories.length, 'repository', 'repositories');
  const listsInfo = options.info ?? options.severity?.includes('INFO');
  print(renderTable({ findings: found, gaps, scope, listsInfo }, wantsColor()));
}
