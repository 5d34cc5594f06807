import { noteRecordError } from '../hive/index.js';
import { after } from '../platform/clock.js';
import { deleteInBatches } from '../platform/database/batches.js';
import type { Sql } from '../platform/database/database.js';
import { extentOf } from '../platform/events/ledger.js';
import { pruneEvents } from '../platform/events/retention.js';
import type { Platform } from '../platform/platform.js';
import { OUTPUT_HIVE, RETRY_HORIZON } from './record.js';
import { deliveriesOf, type Output, outputsInForce } from './store.js';

/** The first event that the output has still to send or to look at. */
async function firstUnsent(sql: Sql, output: Output): Promise<number> {
  const pending: Record<'sequence', string> | undefined = await deliveriesOf(sql, output)
    .where({ state: 'pending' })
    .orderBy('sequence')
    .first('sequence');
  return Number(pending?.sequence ?? Number(output.position) + 1);
}

/**
 * Removes an organization's old events with their deliveries. An event that an enabled output has yet to send
 * gets as long again as its retries can take; if it goes even so, the output's record says that.
 */
export async function pruneLedger(
  { sql, clock }: Platform,
  oid: string,
  before: Date,
  signal: AbortSignal,
): Promise<number> {
  const needs = new Map<Output, number>();
  for (const output of await outputsInForce(sql, clock()).where({ oid }))
    needs.set(output, await firstUnsent(sql, output));
  const removed =
    (await pruneEvents(sql, oid, { before, keepFrom: Math.min(...needs.values()) }, signal)) +
    (await pruneEvents(sql, oid, { before: after(before, -RETRY_HORIZON), keepFrom: Infinity }, signal));

  const { removedThrough } = await extentOf(sql, oid);
  for (const [output, first] of needs) {
    const cause = `events_expired: unsent events from ${first} to ${removedThrough} passed their retention`;
    if (first <= removedThrough) await noteRecordError(sql, { ...output, hive: OUTPUT_HIVE }, cause);
  }
  const outputs = sql('outputs').where({ oid }).select('id');
  await deleteInBatches(
    sql,
    'deliveries',
    (rows) => rows.whereIn('output_id', outputs).where('sequence', '<=', removedThrough),
    signal,
  );
  return removed;
}
