import { z } from 'zod';
import { Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { type Api, PUBLIC } from '../platform/server/api.js';
import { findKeyBySecret } from './store.js';
import { issueToken } from './tokens.js';

const exchange = z.object({ oid: z.string().max(100), secret: z.string().max(500) });

export function accessRoutes(api: Api, { sql, vault }: Platform): void {
  async function tokenFor({ oid, secret }: z.infer<typeof exchange>): Promise<{ jwt: string }> {
    const key = z.uuid().safeParse(oid).success ? await findKeyBySecret(sql, oid, secret) : undefined;
    if (!key) throw new Refusal(401, 'unauthorized', 'the organization has no such key');
    return { jwt: await issueToken(vault, key) };
  }

  const config = { permission: PUBLIC };
  const schema = {
    summary: 'Exchange a key for a token that lasts an hour',
    response: { 200: z.object({ jwt: z.string() }) },
  };
  const consumes = ['application/x-www-form-urlencoded', 'application/json'];
  api.post('/jwt', { config, schema: { ...schema, consumes, body: exchange } }, ({ body }) => tokenFor(body));
  api.get('/jwt', { config, schema: { ...schema, querystring: exchange } }, ({ query }) => tokenFor(query));
}
