import type { Knex } from 'knex';
import { expiryOf, type HiveRecord } from '../hive/index.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { endOfLedger, eventsBetween, extentOf, numberEvents } from '../platform/events/ledger.js';
import { scopeFrom } from '../platform/scope.js';
import { nameMatcher } from '../platform/user-glob.js';
import type { OutputRecord } from './record.js';

export const DELIVERY_STATES = ['pending', 'delivered', 'dead'] as const;
const EVENTS_PER_COLLECTION = 20_000;

export interface Output {
  /** The guid of its record. */
  id: string;
  oid: string;
  name: string;
  segment: string | null;
  /** The place in the ledger up to which its deliveries have been listed. */
  position: string;
  paused_until: Date | null;
  /** Retention removed the events up to this one before the output had sent them all. */
  lost_through: string;
}

export interface Delivery {
  sequence: string;
  state: (typeof DELIVERY_STATES)[number];
  attempts: number;
  due_at: Date;
  attempted_at: Date | null;
  error: string | null;
}

export function outputsInForce(sql: Sql, now: Date): Knex.QueryBuilder<Output, Output[]> {
  return sql<Output, Output[]>('outputs').whereRaw('enabled and (expires_at is null or expires_at > ?)', [
    now,
  ]);
}

export function outputRow(
  sql: Sql,
  { oid, id }: Pick<Output, 'oid' | 'id'>,
): Knex.QueryBuilder<Output, Output[]> {
  return sql<Output, Output[]>('outputs').where({ oid, id });
}

export function deliveriesOf(sql: Sql, { oid, id }: Output): Knex.QueryBuilder {
  return sql('deliveries').where({ 'deliveries.oid': oid, output_id: id });
}

export function withEvents(deliveries: Knex.QueryBuilder): Knex.QueryBuilder {
  return deliveries.joinRaw(
    'join events on events.oid = deliveries.oid and events.sequence = deliveries.sequence',
  );
}

/** A new output starts at the end of the ledger. Saving one ends its pause: its fault may have been mended. */
export async function saveOutput(
  trx: Transaction,
  { oid, name, guid, segment, metadata }: HiveRecord<unknown>,
): Promise<void> {
  const changing = {
    name,
    enabled: metadata.enabled,
    expires_at: expiryOf(metadata) ?? null,
    paused_until: null,
  };
  await trx('outputs')
    .insert({ id: guid, oid, segment, position: await endOfLedger(trx, oid), ...changing })
    .onConflict('id')
    .merge(Object.keys(changing));
}

/** As if no attempt had been made. */
export function afresh(now: Date): Omit<Delivery, 'sequence'> {
  return { state: 'pending', attempts: 0, due_at: now, attempted_at: null, error: null };
}

/** Makes a pending delivery of each event between two places that the output wants, and gives their number. */
export async function listDeliveries(
  trx: Transaction,
  output: Output,
  record: OutputRecord,
  [from, to]: [number, number],
  now: Date,
): Promise<number> {
  const events = (): Knex.QueryBuilder => eventsBetween(trx, scopeFrom(output), from, to);
  const isWanted = nameMatcher(record.event_types);
  const types: string[] = await events().distinct().pluck('event_type');
  const rows = events()
    .whereIn(
      'event_type',
      types.filter((type) => isWanted([type])),
    )
    .select('oid', trx.raw('?::uuid', [output.id]), 'sequence', trx.raw('?::timestamptz', [now]));
  const { rowCount } = await trx.raw<{ rowCount: number }>(
    `insert into deliveries (oid, output_id, sequence, due_at) ?
     on conflict (output_id, sequence) do update set
       state = 'pending', attempts = 0, due_at = excluded.due_at, attempted_at = null, error = null`,
    [rows],
  );
  return rowCount;
}

/** Lists the events that are new to the output. Its place moves in the same commit, so each is listed once. */
export async function collect(sql: Sql, output: Output, record: OutputRecord, now: Date): Promise<void> {
  await numberEvents(sql, output.oid);
  await sql.transaction(async (trx) => {
    const current = await outputRow(trx, output).forNoKeyUpdate().first();
    const { last, removedThrough } = await extentOf(trx, output.oid);
    const from = Math.max(Number(current?.position ?? last), removedThrough);
    const to = Math.min(last, from + EVENTS_PER_COLLECTION);
    if (from < to) await listDeliveries(trx, output, record, [from, to], now);
    if (to > Number(current?.position)) await outputRow(trx, output).update({ position: String(to) });
  });
}
