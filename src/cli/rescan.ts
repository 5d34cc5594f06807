import { z } from 'zod';
import { gapAnswer, repositoryAnswer } from '../code/index.js';
import { findingBody } from '../findings/index.js';
import { accepted } from '../platform/server/api.js';
import { plural } from '../platform/text.js';
import { type ClientOptions, FarmClient } from './client.js';
import { wantsColor } from './reports/columns.js';
import { warnOfGaps } from './reports/gap-lines.js';
import { renderTable } from './reports/table.js';
import { print, printable, warn } from './terminal.js';

const outcome = z.union([
  z.object({ skipped: z.string() }),
  z.object({
    ref: z.string(),
    gaps: z.array(gapAnswer),
    hidden: z.record(z.string(), z.number()),
    ref_findings: z.array(findingBody),
  }),
  z.object({
    repo: z.string(),
    findings: z.object({ opened: z.number(), closed: z.number(), closure_held: z.number() }),
  }),
]);

/** Waits for a scan, and says how it went. */
export async function reportScan(client: FarmClient, jobId: string): Promise<void> {
  const job = await client.waitFor(`/v1/jobs/{oid}/${jobId}`);
  const result = outcome.parse(job.result);
  if ('skipped' in result) return warn(`nothing was scanned: ${result.skipped}`);
  if ('ref' in result)
    return print(
      renderTable(
        {
          findings: result.ref_findings,
          gaps: result.gaps,
          scope: result.ref,
          stats: result.hidden,
          listsInfo: true,
        },
        wantsColor(),
      ),
    );

  const repositories = await client.list('/v1/cloudsec/{oid}/code/repos', 'repos', repositoryAnswer, [
    ['q', job.subject],
  ]);
  const repository = repositories.find(({ urn }) => urn === job.subject);
  if (!repository) return;
  const { opened, closed, closure_held: held } = result.findings;
  const at = repository.commit ? ` at ${repository.commit.slice(0, 12)}` : '';
  const counts = `${plural(repository.open_findings, 'open finding')} (${opened} new, ${closed} closed)`;
  print(printable(`${repository.repo}${at}: ${repository.scan_status}, ${counts}`));
  if (held > 0) warn(`${held} findings were not seen; so many close only when a second scan agrees`);
  warnOfGaps(repository.gaps);
}

export async function rescan(
  repo: string,
  options: ClientOptions & { ref?: string; wait?: boolean },
): Promise<void> {
  const client = await FarmClient.open(options);
  const { job_id: jobId } = await client.call('/v1/cloudsec/{oid}/code/scan', accepted, {
    repo,
    ref: options.ref,
  });
  if (options.wait) await reportScan(client, jobId);
  else print(`Queued ${jobId}`);
}
