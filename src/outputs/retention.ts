import { after } from '../platform/clock.js';
import { deleteInBatches } from '../platform/database/batches.js';
import type { Sql } from '../platform/database/database.js';
import { extentOf } from '../platform/events/ledger.js';
import { pruneEvents } from '../platform/events/retention.js';
import type { Platform } from '../platform/platform.js';
import { RETRY_HORIZON } from './record.js';
import { deliveriesOf, type Output, outputRow, outputsInForce } from './store.js';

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
 * gets as long again as its retries can take; the output keeps a mark of any that went unsent.
 */
export async function pruneLedger(
  { sql, clock }: Platform,
  oid: string,
  before: Date,
  signal: AbortSignal,
): Promise<number> {
  const needed = [];
  for (const output of await outputsInForce(sql, clock()).where({ oid }))
    needed.push(await firstUnsent(sql, output));
  const removed =
    (await pruneEvents(sql, oid, { before, keepFrom: Math.min(...needed) }, signal)) +
    (await pruneEvents(sql, oid, { before: after(before, -RETRY_HORIZON), keepFrom: Infinity }, signal));

  const { removedThrough } = await extentOf(sql, oid);
  const outputs = await sql<Output>('outputs').where({ oid });
  for (const output of outputs) {
    if ((await firstUnsent(sql, output)) <= removedThrough)
      await outputRow(sql, output).update({ lost_through: String(removedThrough) });
  }
  const ids = outputs.map(({ id }) => id);
  await deleteInBatches(
    sql,
    'deliveries',
    (rows) => rows.whereIn('output_id', ids).where('sequence', '<=', removedThrough),
    signal,
  );
  return removed;
}
