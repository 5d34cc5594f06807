import { z } from 'zod';
import { dayOf } from '../platform/clock.js';
import type { Transaction } from '../platform/database/database.js';
import { SECOND } from '../platform/duration.js';
import type { JobKind } from '../platform/jobs/kind.js';
import { jobsUnderWay } from '../platform/jobs/store.js';
import type { Platform } from '../platform/platform.js';

/** A whole pass asks the policies about every finding; any other, only about those whose time has come. */
export const REPROJECT: JobKind<{ isWhole: boolean }> = {
  name: 'findings.reproject',
  queue: 'reprojections',
  payload: z.object({ isWhole: z.boolean() }),
  attempts: 6,
  backoffMs: 2 * SECOND,
};

export async function requestReprojection(
  { jobs }: Platform,
  trx: Transaction,
  oid: string,
  { isWhole, background }: { isWhole: boolean; background: boolean },
): Promise<void> {
  await jobs.enqueue(trx, REPROJECT, { oid, subject: 'worklist', payload: { isWhole }, background });
}

/** Across organizations: those for which time has made a pass due, and that have none under way. */
export function worklistsDue({ sql, clock }: Platform): Promise<{ oid: string; isWhole: boolean }[]> {
  const now = clock();
  const isWhole = sql.raw('(closed_day < ? or coalesce(policies_expire_at <= ?, false))', [
    dayOf(now, 1),
    now,
  ]);
  const awake = sql('findings')
    .whereRaw('oid = worklists.oid')
    .where('wake_at', '<=', now)
    .orderBy('wake_at')
    .first('oid');
  return sql('worklists')
    .whereRaw('(? or ? is not null or unannounced is not null)', [isWhole, awake])
    .whereNotExists(jobsUnderWay(sql, REPROJECT).whereRaw('oid = worklists.oid'))
    .select('oid', { isWhole });
}
