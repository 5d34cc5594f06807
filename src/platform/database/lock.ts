import type { Transaction } from './database.js';

/** Waits for the organization's lock of this name, and holds it until the transaction ends. */
export async function lockNamed(trx: Transaction, oid: string, name: string): Promise<void> {
  await trx.raw('select pg_advisory_xact_lock(hashtext(?), hashtext(?))', [oid, name]);
}
