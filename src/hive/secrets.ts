import { z } from 'zod';
import { Failure } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { type HiveDefinition, isInForce } from './definition.js';
import { findRecord } from './store.js';

const REFERENCE = 'hive://secret/';
const schema = z.strictObject({ secret: z.string().min(1).max(65_536) });

export const secretHive: HiveDefinition<z.infer<typeof schema>> = {
  name: 'secret',
  schema,
  present: (data, inList) => (inList ? {} : data),
};

export function isSecretReference(text: string): boolean {
  return text.startsWith(REFERENCE);
}

/** The value that `hive://secret/<name>` names. Any other text is its own value. */
export async function resolveSecret({ sql, vault }: Platform, oid: string, text: string): Promise<string> {
  if (!isSecretReference(text)) return text;
  const name = text.slice(REFERENCE.length);
  const record = await findRecord(sql, vault, { oid, hive: secretHive.name, name });
  if (!record || !isInForce(record.usr_mtd)) {
    throw new Failure(
      'secret_not_found',
      `the secret ${name} is missing, disabled or expired; save it in the secret hive`,
    );
  }
  return schema.parse(record.data).secret;
}
