import { randomBytes, randomUUID } from 'node:crypto';
import type { Sql } from '../platform/database/database.js';
import { hashOf } from '../platform/hash.js';

export const CLOUD_SECURITY = 'ext-cloud-security';
const EMAIL_SECURITY = 'ext-email-security';

/** Stands for every permission within the organization, those of later releases included. */
export const ALL_PERMISSIONS = '*';

export interface Key {
  id: string;
  oid: string;
  name: string;
  permissions: string[];
  /** An operator's key also holds the `farm.*` permissions, which reach beyond its organization. */
  is_operator: boolean;
  subscriptions: string[];
}

export async function createOrganization(sql: Sql, name: string): Promise<string> {
  const oid = randomUUID();
  await sql('organizations').insert({ oid, name, subscriptions: [CLOUD_SECURITY, EMAIL_SECURITY] });
  return oid;
}

export async function hasOrganizations(sql: Sql): Promise<boolean> {
  return (await sql('organizations').first('oid')) !== undefined;
}

/** Gives the secret. Only its hash is kept; it is random, so a fast hash will do. */
export async function createKey(sql: Sql, key: Omit<Key, 'id' | 'subscriptions'>): Promise<string> {
  const secret = `sfk_${randomBytes(32).toString('base64url')}`;
  await sql('api_keys').insert({ ...key, id: randomUUID(), secret_hash: hashOf(secret) });
  return secret;
}

function findKey(sql: Sql, oid: string, by: Record<string, string>): Promise<Key | undefined> {
  return sql('api_keys')
    .join('organizations', 'organizations.oid', 'api_keys.oid')
    .where({ 'api_keys.oid': oid, ...by })
    .first('id', 'api_keys.oid', 'api_keys.name', 'permissions', 'is_operator', 'subscriptions');
}

export function findKeyBySecret(sql: Sql, oid: string, secret: string): Promise<Key | undefined> {
  return findKey(sql, oid, { secret_hash: hashOf(secret) });
}

export function findKeyById(sql: Sql, oid: string, id: string): Promise<Key | undefined> {
  return findKey(sql, oid, { id });
}
