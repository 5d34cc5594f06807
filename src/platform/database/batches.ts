import type { Sql, Transaction } from './database.js';

const ITEMS_PER_TRANSACTION = 100;

/** Many repeatable writes in short transactions, because the embedded database runs one at a time. */
export async function inBatches<Item>(
  sql: Sql,
  items: Item[],
  write: (trx: Transaction, item: Item) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  for (let at = 0; at < items.length; at += ITEMS_PER_TRANSACTION) {
    signal?.throwIfAborted();
    await sql.transaction(async (trx) => {
      for (const item of items.slice(at, at + ITEMS_PER_TRANSACTION)) await write(trx, item);
    });
  }
}
