import type { Transaction } from '../database/database.js';
import { cleanJson } from '../text.js';

const EVENTS_PER_WRITE = 2000;

export interface NewEvent {
  type: string;
  /** Never holds a secret. */
  payload: object;
  segment?: string | null;
}

const INSERT = `
  insert into events (oid, at, event_type, segment, payload)
  select :oid, :at, type, segment, payload
  from rows from (json_to_recordset(:events) as (type text, segment uuid, payload json))
    with ordinality as given (type, segment, payload, place)
  order by place
`;

/** Writes events with the change that they report. They get their place in the ledger once that has committed. */
export async function emit(trx: Transaction, oid: string, events: NewEvent[], at: Date): Promise<void> {
  for (let from = 0; from < events.length; from += EVENTS_PER_WRITE) {
    await trx.raw(INSERT, { oid, at, events: cleanJson(events.slice(from, from + EVENTS_PER_WRITE)) });
  }
}
