import { randomBytes, randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import type { Sql, Transaction } from '../platform/database/database.js';
import { MINUTE } from '../platform/duration.js';
import { Refusal } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import { OPERATOR } from './permissions.js';

const MAX_KEYS = 1000;

export interface Key {
  id: string;
  kind: 'organization' | 'user' | 'ingestion';
  /** A user's key has `uid`; the others have `oid`. */
  oid: string | null;
  uid: string | null;
  name: string;
  /** Empty in a user's key, which has what the user has in each organization. */
  permissions: string[];
  allowed_ip_range: string | null;
  /** That of the key that created it. */
  segment: string | null;
  created_by: string;
  created_at: Date;
  last_used_at: Date | null;
}

export type NewKey = Pick<Key, 'kind' | 'name' | 'permissions' | 'created_by'> & Partial<Key>;

export function hasFlair({ name }: Pick<Key, 'name'>, flair: 'bulk' | 'segment'): boolean {
  return name.toLowerCase().includes(`[${flair}]`);
}

/** Random enough that a fast hash will do for storing it. */
export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}

/** The keys that have not been revoked. */
export function liveKeys(sql: Sql): Knex.QueryBuilder<Key, Key[]> {
  return sql<Key, Key[]>('api_keys').whereNull('revoked_at');
}

/** Only the hash of the secret is kept. */
export async function createKey(sql: Sql, key: NewKey, now: Date): Promise<{ id: string; secret: string }> {
  const { oid = null, uid = null } = key;
  if (
    await liveKeys(sql)
      .where({ oid, uid })
      .offset(MAX_KEYS - 1)
      .first('id')
  )
    throw new Refusal(409, 'too_many_keys', `there are ${MAX_KEYS} keys already; revoke some`);
  const [id, secret] = [randomUUID(), newSecret('sfk')];
  const row = { ...key, id, secret_hash: hashOf(secret), created_at: now };
  const added = await sql('api_keys').insert(row).onConflict().ignore().returning('id');
  if (added.length === 0)
    throw new Refusal(409, 'key_exists', `an ingestion key is named ${key.name} already`, 'name');
  return { id, secret };
}

export function findKeyBySecret(sql: Sql, secret: string): Promise<Key | undefined> {
  return liveKeys(sql).where('secret_hash', hashOf(secret)).first();
}

export async function noteUse(sql: Sql, key: Key, now: Date): Promise<void> {
  if (key.last_used_at && +now - +key.last_used_at < MINUTE) return;
  await sql('api_keys').where({ id: key.id }).update({ last_used_at: now });
}

export async function revokeKey(trx: Transaction, key: Key, now: Date): Promise<void> {
  if (key.permissions.includes(OPERATOR)) {
    const operators = await liveKeys(trx)
      .whereRaw('? = any(permissions)', [OPERATOR])
      .orderBy('id')
      .forNoKeyUpdate()
      .pluck('id');
    if (operators.every((id) => id === key.id))
      throw new Refusal(409, 'last_operator_key', `no other key holds ${OPERATOR}; create one first`);
  }
  await trx('api_keys').where({ id: key.id }).update({ revoked_at: now });
}
