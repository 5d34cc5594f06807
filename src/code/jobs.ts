import { z } from 'zod';
import type { Transaction } from '../platform/database/database.js';
import { SECOND } from '../platform/duration.js';
import type { JobKind } from '../platform/jobs/kind.js';
import type { Platform } from '../platform/platform.js';
import { refName } from '../scanning/index.js';
import { type ConnectionKey, markSwept } from './connections.js';
import type { RepositoryKey } from './repositories.js';

const retries = { attempts: 4, backoffMs: 2 * SECOND };

/** The subject is the repository's URN. Without `ref`, the default branch is scanned. */
export const SCAN: JobKind<{ ref?: string }> = {
  name: 'code.scan',
  queue: 'scans',
  payload: z.object({ ref: refName.optional() }),
  ...retries,
};

/** Shares its subject with `SCAN`, so the two never run at once for a repository. */
export const REMATCH: JobKind<object> = {
  name: 'code.rematch',
  queue: 'rematches',
  payload: z.object({}),
  ...retries,
};

export const SWEEP: JobKind<{ connection: string }> = {
  name: 'code.sweep',
  queue: 'connections',
  payload: z.object({ connection: z.string() }),
  ...retries,
};

export function requestScan(
  { jobs }: Platform,
  trx: Transaction,
  { oid, urn, segment }: RepositoryKey,
  { ref, background }: { ref?: string; background: boolean },
): Promise<{ id: string; isNew: boolean }> {
  return jobs.enqueue(trx, SCAN, { oid, segment, subject: urn, payload: { ref }, background });
}

export async function requestRematch(
  { jobs }: Platform,
  trx: Transaction,
  { oid, urn, segment }: RepositoryKey,
): Promise<void> {
  await jobs.enqueue(trx, REMATCH, { oid, segment, subject: urn, payload: {}, background: true });
}

export function connectionSubject(name: string): string {
  return `connection:${name}`;
}

export async function requestSweep(
  { jobs }: Platform,
  trx: Transaction,
  connection: ConnectionKey,
): Promise<void> {
  const { oid, name, segment } = connection;
  await markSwept(trx, connection);
  await jobs.enqueue(trx, SWEEP, {
    oid,
    segment,
    subject: connectionSubject(name),
    payload: { connection: name },
  });
}
