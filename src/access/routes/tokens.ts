import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { ANY_TOKEN, type Api, PUBLIC, selector } from '../../platform/server/api.js';
import { FORM_OR_JSON } from '../../platform/server/fields.js';
import { keyWithSecret } from '../authenticate.js';
import { callerOf, NO_ORGANIZATION, organizationsInView, standingsOf } from '../caller.js';
import type { Key } from '../keys.js';
import { CATALOG, spelledOut } from '../permissions.js';
import { issueToken, tokenLimit } from '../tokens.js';

const [id, secret] = [z.string().max(100), z.string().max(500)];
const names = z.array(z.string());

const exchange = z.object({
  oid: id
    .optional()
    .describe("With a user's key it limits the token to one organization, or with `-` to none."),
  uid: id.optional(),
  secret,
  expiry: z.coerce.number().int().min(1).optional().describe('Unix seconds. It can only shorten the hour.'),
});

const identity = z.object({
  ident: z.string(),
  key_hash: z.string(),
  uid: z.string().optional(),
  orgs: names,
  perms: names.optional().describe("Of an organization's key."),
  user_perms: z.record(z.string(), names).optional().describe("Of a user's key, by organization."),
});

export function tokenRoutes(api: Api, platform: Platform): void {
  const { sql } = platform;
  const open = { permission: PUBLIC };

  async function tokenFor(
    request: Pick<FastifyRequest, 'ip' | 'headers'>,
    given: z.infer<typeof exchange>,
  ): Promise<{ jwt: string }> {
    const [oid, uid] = [given.oid?.toLowerCase() || undefined, given.uid?.toLowerCase() || undefined];
    if (!oid && !uid)
      throw new Refusal(400, 'invalid_request', 'give `oid`, `uid` or both with the secret', 'oid');
    const isNamed = (key: Key): boolean =>
      uid ? key.uid === uid : !key.uid && [key.oid, NO_ORGANIZATION].includes(oid ?? '');
    const key = await keyWithSecret(platform, request, given.secret, isNamed);
    if (uid && oid && oid !== NO_ORGANIZATION) {
      const isMember = tokenLimit.safeParse(oid).success && (await standingsOf(sql, key, oid)).length > 0;
      if (!isMember) throw new Refusal(401, 'unauthorized', 'the user is not in that organization', 'oid');
    }
    return { jwt: await issueToken(platform, key, { oid, expiry: given.expiry }) };
  }

  const schema = {
    summary: 'Exchange a key for a token that lasts an hour',
    response: { 200: z.object({ jwt: z.string() }) },
  };
  api.post(
    '/jwt',
    { config: open, schema: { ...schema, consumes: FORM_OR_JSON, body: exchange } },
    (request) => tokenFor(request, request.body),
  );
  api.get('/jwt', { config: open, schema: { ...schema, querystring: exchange } }, (request) =>
    tokenFor(request, request.query),
  );

  const catalog = z.object({ permissions: names, descriptions: z.record(z.string(), z.string()) });
  api.get(
    '/owner_permissions',
    { config: open, schema: { summary: 'The catalog of permissions', response: { 200: catalog } } },
    () => ({ permissions: Object.keys(CATALOG), descriptions: CATALOG }),
  );

  api.get(
    '/user_key_info',
    {
      config: open,
      schema: {
        summary: "The organizations that a user's key opens",
        querystring: z.object({ uid: id, secret, with_names: selector }),
        response: { 200: z.object({ orgs: names, names: z.record(z.string(), z.string()).optional() }) },
      },
    },
    async (request) => {
      const { query } = request;
      const key = await keyWithSecret(
        platform,
        request,
        query.secret,
        ({ uid }) => uid === query.uid.toLowerCase(),
      );
      const standings = await standingsOf(sql, key);
      return {
        orgs: standings.map(({ oid }) => oid),
        names: query.with_names
          ? Object.fromEntries(standings.map(({ oid, name }) => [oid, name]))
          : undefined,
      };
    },
  );

  api.get(
    '/v1/who',
    {
      config: { permission: ANY_TOKEN, segmented: true },
      schema: { summary: 'Whose token this is, and what it may do', response: { 200: identity } },
    },
    async (request) => {
      const { key, name, limit } = callerOf(request).bearer;
      const standings = limit === NO_ORGANIZATION ? [] : await organizationsInView(sql, request);
      const known = { ident: name, key_hash: key.id, orgs: standings.map(({ oid }) => oid) };
      if (!key.uid) return { ...known, perms: spelledOut(key.permissions) };
      const each = standings.map(({ oid, permissions }) => [oid, spelledOut(permissions)]);
      return { ...known, uid: key.uid, user_perms: Object.fromEntries(each) };
    },
  );
}
