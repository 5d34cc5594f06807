import { z } from 'zod';
import { nextCursor, pageOf, pageQuery, readCursor } from '../../platform/database/paging.js';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { ANY_TOKEN, type Api, oidParams, ok, time } from '../../platform/server/api.js';
import { fieldsAnywhere } from '../../platform/server/fields.js';
import { describeRequest, recordAudit } from '../audit.js';
import { callerOf, organizationsInView } from '../caller.js';
import { limitsOfNewKey } from '../granting.js';
import { addMember } from '../invitations.js';
import { createKey } from '../keys.js';
import {
  createOrganization,
  freeTier,
  type Furnish,
  type Organization,
  readOrganization,
  setSubscription,
  SUBSCRIPTIONS,
} from '../organizations.js';
import { ALL_PERMISSIONS } from '../permissions.js';
import { label } from './fields.js';
import { newKeyAnswer, presentNewKey } from './keys.js';

const names = z.array(z.string());
const done = { ok: true as const };

export const organizationAnswer = z
  .object({
    oid: z.string(),
    name: z.string(),
    location: z.string(),
    groups: names,
    subscriptions: names,
    free_tier: freeTier.nullable(),
    created_at: time,
  })
  .meta({ id: 'Organization' });
export const newOrganizationAnswer = newKeyAnswer.extend({ oid: z.string(), name: z.string() });

function operatorRoutes(api: Api, { sql, clock }: Platform, furnish: Furnish): void {
  const creating = fieldsAnywhere({
    name: label,
    loc: z.string().max(200).optional().describe('A note; all data stays in this farm.'),
  });
  api.post(
    '/v1/orgs/new',
    {
      config: { permission: 'farm.create_org', audit: ['name'] },
      schema: {
        summary: "Create an organization and its owner's key",
        ...creating.schema,
        response: { 200: newOrganizationAnswer },
      },
    },
    (request) => {
      const { name, loc: location } = creating.of(request);
      const [caller, now, permissions] = [callerOf(request), clock(), [ALL_PERMISSIONS]];
      return sql.transaction(async (trx) => {
        const oid = await createOrganization(trx, { name, location, created_at: now }, furnish);
        const limits = limitsOfNewKey(caller, 'owner', undefined);
        const key = await createKey(trx, { ...limits, kind: 'organization', oid, permissions }, now);
        const { uid } = caller.bearer.key;
        if (uid) await addMember(trx, uid, { oid, email: caller.name, permissions }, now);
        await recordAudit(trx, [
          {
            ...describeRequest(request),
            oid,
            at: now,
            actor: caller.name,
            key_id: caller.keyId,
            status: 200,
          },
        ]);
        return { oid, name, ...presentNewKey(key) };
      });
    },
  );

  api.get(
    '/v1/farm/orgs',
    {
      config: { permission: 'farm.get' },
      schema: {
        summary: 'Every organization of the farm',
        querystring: z.strictObject(pageQuery),
        response: { 200: z.object({ orgs: z.array(organizationAnswer), next_cursor: nextCursor }) },
      },
    },
    async ({ query: { cursor, limit } }) => {
      const query = sql<Organization>('organizations')
        .orderBy('oid')
        .limit(limit + 1);
      const last = readCursor(cursor, z.uuid());
      if (last) query.where('oid', '>', last);
      const [orgs, next] = pageOf(await query, limit, ({ oid }) => oid);
      return { orgs, next_cursor: next };
    },
  );

  api.post(
    '/v1/farm/orgs/:tenant/plan',
    {
      config: { permission: 'farm.set', audit: ['free_tier'] },
      schema: {
        summary: 'Put an organization on the free tier, or with null take it off',
        params: z.object({ tenant: z.uuid().describe("The organization's id.") }),
        body: z.strictObject({ free_tier: freeTier.nullable() }),
        response: { 200: ok },
      },
    },
    async ({ params, body }) => {
      const changed = await sql('organizations').where({ oid: params.tenant }).update(body);
      if (changed === 0) throw new Refusal(404, 'organization_not_found', 'there is no such organization');
      return done;
    },
  );
}

function subscriptionRoutes(api: Api, { sql }: Platform): void {
  api.get(
    '/v1/orgs/:oid/subscriptions',
    {
      config: { permission: 'org.get', segmented: true },
      schema: {
        summary: "The organization's subscriptions",
        params: oidParams,
        response: { 200: z.object({ subscriptions: names }) },
      },
    },
    ({ params }) => readOrganization(sql, params.oid),
  );
  for (const [method, summary] of [
    ['POST', 'Subscribe'],
    ['DELETE', 'Unsubscribe; the data stays'],
  ] as const) {
    api.route({
      method,
      url: '/v1/orgs/:oid/subscription/extension/:name',
      config: { permission: 'billing.ctrl' },
      schema: { summary, params: oidParams.extend({ name: z.enum(SUBSCRIPTIONS) }), response: { 200: ok } },
      handler: ({ params }) =>
        setSubscription(sql, params.oid, params.name, method === 'POST').then(() => done),
    });
  }
}

export function organizationRoutes(api: Api, platform: Platform, furnish: Furnish): void {
  const { sql } = platform;
  const params = oidParams;
  operatorRoutes(api, platform, furnish);
  subscriptionRoutes(api, platform);

  api.get(
    '/v1/user/orgs',
    {
      config: { permission: ANY_TOKEN, segmented: true },
      schema: {
        summary: "The caller's organizations, by name",
        querystring: z.strictObject({
          filter: z.string().max(200).default(''),
          offset: z.coerce.number().int().min(0).default(0),
          limit: pageQuery.limit,
        }),
        response: {
          200: z.object({
            orgs: z.array(z.object({ oid: z.string(), name: z.string() })),
            total: z.number(),
          }),
        },
      },
    },
    async (request) => {
      const { filter, offset, limit } = request.query;
      const all = await organizationsInView(sql, request);
      const found = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
      return { orgs: found.slice(offset, offset + limit), total: found.length };
    },
  );

  api.get(
    '/v1/orgs/:oid',
    {
      config: { permission: 'org.get', segmented: true },
      schema: { summary: 'Read the organization', params, response: { 200: organizationAnswer } },
    },
    (request) => readOrganization(sql, request.params.oid),
  );

  const config = { permission: 'org.conf.set', audit: ['name', 'groups'] };
  async function change(oid: string, fields: Partial<Organization>): Promise<typeof done> {
    await sql('organizations').where({ oid }).update(fields);
    return done;
  }
  const renaming = fieldsAnywhere({ name: label });
  api.post(
    '/v1/orgs/:oid/name',
    {
      config,
      schema: { summary: 'Rename the organization', params, ...renaming.schema, response: { 200: ok } },
    },
    (request) => change(request.params.oid, renaming.of(request)),
  );
  const body = z.strictObject({ groups: z.array(label).max(50) });
  api.post(
    '/v1/orgs/:oid/groups',
    {
      config,
      schema: {
        summary: 'Set the groups by which the fleet board can be narrowed',
        params,
        body,
        response: { 200: ok },
      },
    },
    (request) => change(request.params.oid, request.body),
  );
}
