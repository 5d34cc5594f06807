import { z } from 'zod';
import { dayOf } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/database.js';
import { clamped } from '../../platform/server/api.js';
import type { View } from './filters.js';
import { type Posture, postureAnswer, postureOf } from './posture.js';

export const trendDays = clamped(30, 730);

export const trendAnswer = z
  .array(postureAnswer.extend({ day: z.iso.date() }).meta({ id: 'TrendPoint' }))
  .describe('Oldest first: the end of each day in UTC, and then today as it stands.');

export async function takeSnapshot(trx: Transaction, oid: string, day: string, now: Date): Promise<void> {
  const posture = await postureOf({ sql: trx, scope: { oid }, now });
  await trx('risk_snapshots').insert({ oid, day, posture }).onConflict(['oid', 'day']).ignore();
}

/** Snapshots are of the whole organization, so a segment gets only today. */
export async function trendOf(
  { sql, scope, now }: View,
  days: number,
  today: Posture,
): Promise<z.infer<typeof trendAnswer>> {
  const past: { day: string; posture: Posture }[] = scope.segment
    ? []
    : await sql('risk_snapshots')
        .where(scope)
        .where('day', '>', dayOf(now, days))
        .where('day', '<', dayOf(now))
        .orderBy('day')
        .select(sql.raw("to_char(day, 'YYYY-MM-DD') as day"), 'posture');
  return [...past, { day: dayOf(now), posture: today }].map(({ day, posture }) => ({ day, ...posture }));
}
