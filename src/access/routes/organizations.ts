import { z } from 'zod';
import { pageQuery } from '../../platform/database/paging.js';
import type { Platform } from '../../platform/platform.js';
import { ANY_TOKEN, type Api, oidParams, ok, time } from '../../platform/server/api.js';
import { fieldsAnywhere } from '../../platform/server/fields.js';
import { organizationsInView } from '../caller.js';
import {
  freeTier,
  type Organization,
  readOrganization,
  setSubscription,
  SUBSCRIPTIONS,
} from '../organizations.js';
import { label } from './fields.js';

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

export function organizationRoutes(api: Api, platform: Platform): void {
  const { sql } = platform;
  const params = oidParams;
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
