import { deleteInBatches } from '../platform/database/batches.js';
import type { Platform } from '../platform/platform.js';

/** Removes expired invitations, and the audit entries and revoked keys from before a time. */
export async function pruneAccess(
  { sql, clock }: Platform,
  before: Date,
  signal: AbortSignal,
): Promise<number> {
  await sql('invitations').where('expires_at', '<', clock()).delete();
  await sql('api_keys').where('revoked_at', '<', before).delete();
  return deleteInBatches(sql, 'audit_entries', (entries) => entries.where('at', '<', before), signal);
}
