import { z } from 'zod';
import { bulkAnswer, MAX_BULK } from '../findings/index.js';
import { durationText, millisecondsOf, SECOND } from '../platform/duration.js';
import { errorCode, Failure } from '../platform/errors.js';
import { ok } from '../platform/server/api.js';
import { plural } from '../platform/text.js';
import { type ClientOptions, FarmClient } from './client.js';
import { FINDINGS } from './routes.js';
import { print, printJson } from './terminal.js';

interface TriageOptions extends ClientOptions {
  as?: string;
  reason?: string;
  until?: string;
  owner?: string;
  ticket?: string;
}

/** A date counts to its end, in UTC. */
function secondsOf(until: string): number {
  if (durationText.safeParse(until).success) return Math.round((Date.now() + millisecondsOf(until)) / SECOND);
  const time = z.iso.date().safeParse(until).success ? `${until}T23:59:59Z` : until;
  if (z.iso.datetime({ offset: true }).safeParse(time).success) return Math.round(Date.parse(time) / SECOND);
  throw new Failure('invalid_option', '--until must be a date such as 2027-03-31, or a duration such as 90d');
}

function resolutionOf({ as: kind, reason, until, owner, ticket }: TriageOptions): object | undefined {
  if (until !== undefined && kind !== 'accepted')
    throw new Failure('invalid_option', '--until goes with --as accepted');
  if (kind) return { kind, reason, expires_at: until === undefined ? undefined : secondsOf(until) };
  if (reason !== undefined) throw new Failure('invalid_option', '--reason goes with --as');
  if (owner === undefined && ticket === undefined)
    throw new Failure('invalid_option', 'give --as, --owner or --ticket');
  return undefined;
}

export async function triage(given: string[], options: TriageOptions): Promise<void> {
  const [ids, resolution] = [[...new Set(given)], resolutionOf(options)];
  const client = await FarmClient.open(options);
  const missing = new Set<string>();
  async function editEach(field: string, body: object): Promise<void> {
    for (const id of ids) {
      await client
        .call(`${FINDINGS}/${encodeURIComponent(id)}/${field}`, ok, body)
        .catch((error: unknown) => {
          if (errorCode(error) !== 'finding_not_found') throw error;
          missing.add(id);
        });
    }
  }

  if (options.as === 'open') await editEach('status', { resolution });
  else if (resolution) {
    for (let at = 0; at < ids.length; at += MAX_BULK) {
      const answer = await client.call(`${FINDINGS}/bulk/status`, bulkAnswer, {
        finding_ids: ids.slice(at, at + MAX_BULK),
        resolution,
      });
      for (const id of answer.not_found) missing.add(id);
    }
  }
  for (const field of ['owner', 'ticket'] as const) {
    if (options[field] !== undefined) await editEach(field, { [field]: options[field] });
  }
  print(`Updated ${plural(ids.length - missing.size, 'finding')}.`);
  if (missing.size > 0)
    throw new Failure('finding_not_found', `there is no finding ${[...missing].join(', ')}`);
}

export async function vex(options: ClientOptions & { repo?: string }): Promise<void> {
  const search = new URLSearchParams(options.repo === undefined ? {} : { repo: options.repo });
  printJson(await (await FarmClient.open(options)).call(`${FINDINGS}/vex?${search.toString()}`, z.unknown()));
}
