import { dayOf } from '../platform/clock.js';
import type { Transaction } from '../platform/database/database.js';
import type { Supervision } from '../platform/jobs/kind.js';
import type { Platform } from '../platform/platform.js';
import { projectedRows, saveOverlays } from './overlays.js';
import { project } from './project.js';
import { takeSnapshot } from './reads/trend.js';
import type { Projected } from './row.js';
import { type Allowance, newAllowance, Worklist } from './worklist.js';

/** Triage and scans of the organization wait for one batch at most. */
const FINDINGS_PER_BATCH = 2000;

export interface Tally {
  evaluated: number;
  changed: number;
  breached: number;
}

/** What a pass has done, and the terms under which it began. */
export interface Pass extends Tally {
  isWhole: boolean;
  startedAt: Date;
  policiesExpireAt: Date | null;
}

function nextBatch({ trx, oid, now }: Worklist, isWhole: boolean, lastId: string): Promise<Projected[]> {
  const rows = projectedRows(trx, { oid }).limit(FINDINGS_PER_BATCH);
  // Projecting a finding moves its `wake_at` into the future, so these need no cursor.
  if (!isWhole) return rows.where('wake_at', '<=', now).orderBy(['wake_at', 'finding_id']);
  return rows.whereNull('closed_at').where('finding_id', '>', lastId).orderBy('finding_id');
}

async function projectBatch(
  worklist: Worklist,
  batch: Projected[],
  allowance: Allowance,
  tally: Tally,
): Promise<void> {
  const projections = batch.map((before) => {
    const { finding: after, happenings } = project(before, worklist.rules, worklist.now, true);
    return { before, after, happenings };
  });
  const happenings = projections.flatMap((each) => each.happenings);
  tally.evaluated += batch.length;
  tally.changed += await saveOverlays(worklist, projections);
  tally.breached += happenings.filter(({ change }) => change === 'sla_breached').length;
  await worklist.announceWithin(allowance, happenings);
}

/**
 * Applies the policies and the time to an organization's findings. Each batch commits with its events and reads
 * the policies anew, so a pass may be killed, repeated or raced by another at any point.
 */
export async function reproject(
  platform: Platform,
  oid: string,
  isWhole: boolean,
  { signal, report }: Supervision,
): Promise<Pass> {
  const { sql, clock } = platform;
  const pass: Pass = {
    isWhole,
    startedAt: clock(),
    policiesExpireAt: null,
    evaluated: 0,
    changed: 0,
    breached: 0,
  };
  const allowance = newAllowance();
  for (let lastId: string | undefined = ''; lastId !== undefined;) {
    signal.throwIfAborted();
    report({ phase: 'projecting', done: pass.evaluated });
    const from: string = lastId;
    lastId = await sql.transaction(async (trx) => {
      const worklist = await Worklist.open(platform, trx, oid);
      if (from === '') pass.policiesExpireAt = worklist.policiesExpireAt;
      const batch = await nextBatch(worklist, isWhole, from);
      await projectBatch(worklist, batch, allowance, pass);
      return batch[FINDINGS_PER_BATCH - 1]?.finding_id;
    });
  }
  return pass;
}

/** Sums up what the pass left unannounced. The first whole pass of a day also closes the day before. */
export async function finishPass(
  platform: Platform,
  trx: Transaction,
  oid: string,
  pass: Pass,
): Promise<Tally> {
  const { isWhole, startedAt, policiesExpireAt, ...tally } = pass;
  const worklist = await Worklist.open(platform, trx, oid);
  await worklist.enrol();
  await worklist.sumUp();
  if (!isWhole) return tally;
  await trx('worklists')
    .where({ oid })
    .whereRaw('policies_expire_at is distinct from ?', [policiesExpireAt])
    .update({ policies_expire_at: policiesExpireAt });
  const yesterday = dayOf(startedAt, 1);
  const isClosing = await trx('worklists')
    .where({ oid })
    .where('closed_day', '<', yesterday)
    .update({ closed_day: yesterday });
  if (isClosing) await takeSnapshot(trx, oid, yesterday, startedAt);
  return tally;
}
