import { z } from 'zod';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, oidParams, ok, scopeOf, time, USER_TOKEN } from '../../platform/server/api.js';
import { fieldsAnywhere } from '../../platform/server/fields.js';
import { addressRange } from '../address-range.js';
import { Caller, callerOf, organizationsInView, uidOf } from '../caller.js';
import { checkHolds, limitsOfNewKey } from '../granting.js';
import { createKey, type Key, liveKeys, type NewKey, revokeKey } from '../keys.js';
import { INGEST, permissionsNamed } from '../permissions.js';
import { label, permissionList } from './fields.js';

const keyName = label.refine(
  (name) => !/^(?:policy|scanfarm)(?::|$)/i.test(name),
  'must not pass for a policy or for scanfarm itself',
);
const range = z.union([addressRange, z.literal('')], 'must be an address or a CIDR range').optional();
const naming = {
  key_name: keyName.optional().describe('May hold `[bulk]` or `[segment]`.'),
  allowed_ip_range: range,
};
const revoking = fieldsAnywhere({ key_hash: z.uuid() });

export const keyAnswer = z
  .object({
    key_hash: z.string().describe("The key's id. It tells nothing of the secret."),
    name: z.string(),
    permissions: z.array(z.string()),
    allowed_ip_range: z.string().nullable(),
    created_by: z.string(),
    created_at: time,
    last_used_at: time.nullable().describe('To the minute.'),
  })
  .meta({ id: 'Key' });
const keysBy = z.record(z.string(), keyAnswer);

export const newKeyAnswer = z.object({
  key_hash: z.string(),
  secret: z.string().describe('Shown only this once.'),
  api_key: z.string().describe('The same as `secret`.'),
});

export function presentNewKey({ id, secret }: { id: string; secret: string }): z.infer<typeof newKeyAnswer> {
  return { key_hash: id, secret, api_key: secret };
}

async function listKeys(
  { sql }: Platform,
  filter: Partial<Key>,
  by: 'id' | 'name',
): Promise<z.output<typeof keysBy>> {
  const keys = await liveKeys(sql).where(filter).orderBy(['created_at', 'id']);
  return Object.fromEntries(keys.map((key) => [key[by], { ...key, key_hash: key.id }]));
}

async function mint({ sql, clock }: Platform, key: NewKey): Promise<z.infer<typeof newKeyAnswer>> {
  return presentNewKey(await createKey(sql, key, clock()));
}

function revoke(
  { sql, clock }: Platform,
  filter: Partial<Key>,
  check?: (key: Key) => void,
): Promise<{ ok: true }> {
  return sql.transaction(async (trx) => {
    const key = await liveKeys(trx).where(filter).first();
    if (!key) throw new Refusal(404, 'key_not_found', 'there is no such key');
    check?.(key);
    await revokeKey(trx, key, clock());
    return { ok: true };
  });
}

function organizationKeyRoutes(api: Api, platform: Platform): void {
  const [url, params, kind] = ['/v1/orgs/:oid/keys', oidParams, 'organization' as const];
  const audit = ['key_name', 'perms', 'allowed_ip_range', 'key_hash'];
  const config = { permission: 'apikey.ctrl', segmented: true, audit };
  const creating = fieldsAnywhere({ ...naming, perms: permissionList.optional() });

  api.get(
    url,
    {
      config,
      schema: {
        summary: "The organization's keys, by id",
        params,
        response: { 200: z.object({ api_keys: keysBy }) },
      },
    },
    async (request) => ({ api_keys: await listKeys(platform, { ...scopeOf(request), kind }, 'id') }),
  );
  api.post(
    url,
    {
      config,
      schema: {
        summary: "Create a key no stronger than the caller's",
        params,
        ...creating.schema,
        response: { 200: newKeyAnswer },
      },
    },
    (request) => {
      const { key_name: name = 'unnamed', perms, allowed_ip_range: addresses } = creating.of(request);
      const [caller, permissions] = [callerOf(request), permissionsNamed(perms)];
      checkHolds(caller, permissions, 'perms');
      return mint(platform, {
        ...limitsOfNewKey(caller, name, addresses),
        oid: request.params.oid,
        kind,
        permissions,
      });
    },
  );
  api.delete(
    url,
    {
      config,
      schema: { summary: 'Revoke a key and its tokens', params, ...revoking.schema, response: { 200: ok } },
    },
    (request) =>
      revoke(platform, { ...scopeOf(request), kind, id: revoking.of(request).key_hash }, ({ permissions }) =>
        checkHolds(callerOf(request), permissions, 'key_hash'),
      ),
  );
}

function userKeyRoutes(api: Api, platform: Platform): void {
  const url = '/v1/user/keys';
  const config = { permission: USER_TOKEN, audit: ['key_name', 'allowed_ip_range', 'key_hash'] };
  const creating = fieldsAnywhere(naming);

  api.get(
    url,
    {
      config,
      schema: { summary: "The user's keys, by id", response: { 200: z.object({ api_keys: keysBy }) } },
    },
    async (request) => ({ api_keys: await listKeys(platform, { uid: uidOf(request) }, 'id') }),
  );
  api.post(
    url,
    {
      config,
      schema: {
        summary: 'Create another key of the user',
        ...creating.schema,
        response: { 200: newKeyAnswer },
      },
    },
    async (request) => {
      const { key_name: name = 'unnamed', allowed_ip_range: addresses } = creating.of(request);
      const held = (await organizationsInView(platform.sql, request)).flatMap(
        ({ permissions }) => permissions,
      );
      const limits = limitsOfNewKey(new Caller(callerOf(request).bearer, undefined, held), name, addresses);
      return mint(platform, { ...limits, uid: uidOf(request), kind: 'user', permissions: [] });
    },
  );
  api.delete(
    url,
    { config, schema: { summary: 'Revoke a key of the user', ...revoking.schema, response: { 200: ok } } },
    (request) => revoke(platform, { uid: uidOf(request), id: revoking.of(request).key_hash }),
  );
}

function ingestionKeyRoutes(api: Api, platform: Platform): void {
  const [url, params, kind] = ['/v1/insight/:oid/ingestion_keys', oidParams, 'ingestion' as const];
  const config = { permission: 'ingestkey.ctrl', audit: ['name', 'allowed_ip_range'] };
  const creating = fieldsAnywhere({ name: keyName, allowed_ip_range: range });
  const byName = fieldsAnywhere({ name: label });

  api.get(
    url,
    {
      config,
      schema: { summary: 'Ingestion keys, by name', params, response: { 200: z.object({ keys: keysBy }) } },
    },
    async (request) => ({ keys: await listKeys(platform, { ...scopeOf(request), kind }, 'name') }),
  );
  api.post(
    url,
    {
      config,
      schema: {
        summary: 'Create a key that can only push reports',
        params,
        ...creating.schema,
        response: { 200: newKeyAnswer },
      },
    },
    (request) => {
      const { name, allowed_ip_range: addresses } = creating.of(request);
      const limits = limitsOfNewKey(callerOf(request), name, addresses);
      return mint(platform, { ...limits, oid: request.params.oid, kind, permissions: [INGEST] });
    },
  );
  api.delete(
    url,
    {
      config,
      schema: { summary: 'Revoke an ingestion key', params, ...byName.schema, response: { 200: ok } },
    },
    (request) => revoke(platform, { ...scopeOf(request), kind, name: byName.of(request).name }),
  );
}

export function keyRoutes(api: Api, platform: Platform): void {
  organizationKeyRoutes(api, platform);
  userKeyRoutes(api, platform);
  ingestionKeyRoutes(api, platform);
}
