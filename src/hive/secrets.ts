import { z } from 'zod';
import { Failure, Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import type { Scope } from '../platform/scope.js';
import { type HiveDefinition, isInForce } from './definition.js';
import { findRecord, isVisible } from './store.js';

const REFERENCE = 'hive://secret/';
const schema = z.strictObject({ secret: z.string().min(1).max(65_536) });

export const secretHive: HiveDefinition<z.infer<typeof schema>> = {
  name: 'secret',
  schema,
  present: (data, inList) => (inList ? {} : data),
};

/** Stands for an inline credential in what is read. Writing it back keeps the credential. */
export const HIDDEN = '[hidden]';

export function hidden(credential: string): string {
  return isSecretReference(credential) ? credential : HIDDEN;
}

/** The credential to store for one that was written, which may be `HIDDEN`. */
export function unhidden(given: string, stored: string | undefined, parameter: string): string {
  if (given !== HIDDEN) return given;
  if (stored) return stored;
  throw new Refusal(400, 'invalid_record', 'there are no stored credentials to keep', parameter);
}

export function isSecretReference(text: string): boolean {
  return text.startsWith(REFERENCE);
}

/** The value that `hive://secret/<name>` names. Any other text is its own value. */
export async function resolveSecret(
  { sql, vault, clock }: Platform,
  scope: Scope,
  text: string,
): Promise<string> {
  if (!isSecretReference(text)) return text;
  const name = text.slice(REFERENCE.length);
  const record = await findRecord(sql, vault, { oid: scope.oid, hive: secretHive.name, name });
  if (!record || !isVisible(record, scope) || !isInForce(record.usr_mtd, clock())) {
    throw new Failure(
      'secret_not_found',
      `the secret ${name} is missing, disabled or expired; save it in the secret hive`,
    );
  }
  return schema.parse(record.data).secret;
}
