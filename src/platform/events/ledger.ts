import type { Knex } from 'knex';
import { z } from 'zod';
import type { Sql, Transaction } from '../database/database.js';
import { lockNamed } from '../database/lock.js';
import type { Scope } from '../scope.js';

const EVENTS_PER_NUMBERING = 5000;

export const eventAnswer = z
  .looseObject({
    event_id: z.string(),
    sequence: z.number().describe("Its place in the organization's ledger, from 1 and with no holes."),
    event_type: z.string(),
    oid: z.string(),
    ts: z.iso.datetime(),
  })
  .meta({ id: 'Event' });
export type LedgerEvent = z.infer<typeof eventAnswer>;

export interface EventRow {
  oid: string;
  sequence: string;
  event_type: string;
  at: Date;
  payload: object;
}

export interface Extent {
  last: number;
  /** Retention has removed the events up to this one. */
  removedThrough: number;
}

const NUMBER = `
  update events set sequence = :last + waiting.place
  from (
    select id, row_number() over (order by id) as place
    from (select id from events where oid = :oid and sequence is null order by id limit :limit) as oldest
  ) as waiting
  where events.id = waiting.id
`;

export async function extentOf(sql: Sql, oid: string): Promise<Extent> {
  const row: { last_sequence: string; removed_through: string } | undefined = await sql('ledgers')
    .where({ oid })
    .first();
  return { last: Number(row?.last_sequence ?? 0), removedThrough: Number(row?.removed_through ?? 0) };
}

/** Gives how many events got a number. */
async function numberSome(trx: Transaction, oid: string): Promise<number> {
  await lockNamed(trx, oid, 'the ledger');
  const { last } = await extentOf(trx, oid);
  const values = { oid, last, limit: EVENTS_PER_NUMBERING };
  const { rowCount } = await trx.raw<{ rowCount: number }>(NUMBER, values);
  if (rowCount > 0) {
    await trx('ledgers')
      .insert({ oid, last_sequence: last + rowCount })
      .onConflict('oid')
      .merge();
  }
  return rowCount;
}

/**
 * Numbers the events that have committed. A number taken by the writer would leave a hole when its transaction
 * rolled back, and would be passed over by a reader when it committed late.
 */
export async function numberEvents(sql: Sql, oid: string): Promise<void> {
  if (!(await sql('events').where({ oid, sequence: null }).first('id'))) return;
  while ((await sql.transaction((trx) => numberSome(trx, oid))) === EVENTS_PER_NUMBERING);
}

/** The place of the newest event that has committed, for one who starts to follow the ledger there. */
export async function endOfLedger(trx: Transaction, oid: string): Promise<number> {
  while ((await numberSome(trx, oid)) === EVENTS_PER_NUMBERING);
  return (await extentOf(trx, oid)).last;
}

/** The events after one place, up to and including another. */
export function eventsBetween(sql: Sql, scope: Scope, from: number, to: number): Knex.QueryBuilder {
  return sql('events').where(scope).where('sequence', '>', from).where('sequence', '<=', to);
}

export function eventIdOf(oid: string, sequence: number | string): string {
  return `evt_${oid.replaceAll('-', '')}_${sequence}`;
}

export function presentEvent({ oid, sequence, event_type: type, at, payload }: EventRow): LedgerEvent {
  const head = { event_id: eventIdOf(oid, sequence), sequence: Number(sequence), event_type: type };
  return { ...head, oid, ts: at.toISOString(), ...payload };
}
