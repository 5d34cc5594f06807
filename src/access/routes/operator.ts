import { z } from 'zod';
import { nextCursor, pageOf, pageQuery, readCursor } from '../../platform/database/paging.js';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, ok } from '../../platform/server/api.js';
import { fieldsAnywhere } from '../../platform/server/fields.js';
import { recordSuccess } from '../audit.js';
import { callerOf } from '../caller.js';
import { limitsOfNewKey } from '../granting.js';
import { addMember } from '../invitations.js';
import { createKey } from '../keys.js';
import { createOrganization, freeTier, type Furnish, type Organization } from '../organizations.js';
import { ALL_PERMISSIONS } from '../permissions.js';
import { label } from './fields.js';
import { newKeyAnswer, presentNewKey } from './keys.js';
import { organizationAnswer } from './organizations.js';

export const newOrganizationAnswer = newKeyAnswer.extend({ oid: z.string(), name: z.string() });

export function operatorRoutes(api: Api, { sql, clock }: Platform, furnish: Furnish): void {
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
        await recordSuccess(trx, request, { oid, at: now, actor: caller.name, key_id: caller.keyId });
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
      return { ok: true as const };
    },
  );
}
