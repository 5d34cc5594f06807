import { dayOf } from '../platform/clock.js';
import { deleteInBatches } from '../platform/database/batches.js';
import type { Sql } from '../platform/database/database.js';

export function pruneChanges(sql: Sql, before: Date, signal: AbortSignal): Promise<number> {
  return deleteInBatches(sql, 'finding_changes', (changes) => changes.where('at', '<', before), signal);
}

/** A closed finding stays for as long as it holds a person's decision that would apply if it came back. */
export async function pruneFindings(sql: Sql, before: Date, signal: AbortSignal): Promise<number> {
  await sql('risk_snapshots').where('day', '<', dayOf(before)).delete();
  const isForgettable = `(
    resolution_kind is null or resolution_kind = 'mitigated' or resolution_rule is not null or resolution_expires_at < ?
  )`;
  return deleteInBatches(
    sql,
    'findings',
    (findings) => findings.where('closed_at', '<', before).whereRaw(isForgettable, [before]),
    signal,
  );
}
