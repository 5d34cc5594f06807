import { jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import type { Vault } from '../platform/vault.js';
import type { Key } from './store.js';

const PURPOSE = 'api tokens';
const claims = z.object({ oid: z.uuid(), sub: z.uuid() });

/** The token names its key and carries no permissions: those are read from the key at each use. */
export function issueToken(vault: Vault, key: Key): Promise<string> {
  return new SignJWT({ oid: key.oid })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setSubject(key.id)
    .setIssuedAt()
    .setExpirationTime('1h')
    .sign(vault.keyFor(PURPOSE));
}

export async function readToken(vault: Vault, token: string): Promise<z.infer<typeof claims> | undefined> {
  try {
    const { payload } = await jwtVerify(token, vault.keyFor(PURPOSE), { algorithms: ['HS256'] });
    return claims.parse(payload);
  } catch {
    return undefined;
  }
}
