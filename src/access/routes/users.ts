import { z } from 'zod';
import type { Transaction } from '../../platform/database/database.js';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, oidParams, ok, time } from '../../platform/server/api.js';
import { fieldsAnywhere } from '../../platform/server/fields.js';
import { callerOf } from '../caller.js';
import { checkHolds, checkMayGiveUser } from '../granting.js';
import type { Invitation } from '../invitations.js';
import { permissionsNamed, without } from '../permissions.js';
import { permissionList } from './fields.js';

interface Member {
  oid: string;
  uid: string;
  email: string;
  permissions: string[];
  created_at: Date;
}

const names = z.array(z.string());
const anyEmail = z.string().max(254);

export const usersAnswer = z.object({
  users: names.describe("The members' addresses."),
  members: z.array(z.object({ uid: z.string(), email: z.string(), permissions: names, created_at: time })),
  invitations: z.array(
    z.object({ email: z.string(), permissions: names, invited_by: z.string(), expires_at: time }),
  ),
});

async function lockMember(trx: Transaction, oid: string, email: string): Promise<Member> {
  const member = await trx<Member>('memberships')
    .where({ oid, email: email.toLowerCase() })
    .forUpdate()
    .first();
  if (member) return member;
  throw new Refusal(404, 'user_not_found', 'the organization has no user with that address', 'email');
}

export function userRoutes(api: Api, { sql, clock }: Platform): void {
  const [url, params] = ['/v1/orgs/:oid/users', oidParams];
  const config = { permission: 'user.ctrl', audit: ['email', 'perm'] };
  const membersOf = (oid: string): Promise<Member[]> =>
    sql<Member>('memberships').where({ oid }).orderBy('email');

  api.get(
    url,
    { config, schema: { summary: 'Users and open invitations', params, response: { 200: usersAnswer } } },
    async ({ params: { oid } }) => {
      const members = await membersOf(oid);
      const invitations = await sql<Invitation>('invitations')
        .where({ oid })
        .where('expires_at', '>', clock())
        .orderBy('email');
      return { users: members.map(({ email }) => email), members, invitations };
    },
  );

  const removing = fieldsAnywhere({ email: anyEmail });
  api.delete(
    url,
    {
      config,
      schema: {
        summary: 'Remove a user, or withdraw an invitation',
        params,
        ...removing.schema,
        response: { 200: ok },
      },
    },
    async (request) => {
      const [{ oid }, email] = [request.params, removing.of(request).email.toLowerCase()];
      await sql.transaction(async (trx) => {
        const withdrawn = await trx('invitations').where({ oid, email }).delete();
        if (withdrawn > 0 && !(await trx('memberships').where({ oid, email }).first('uid'))) return;
        checkHolds(callerOf(request), (await lockMember(trx, oid, email)).permissions, 'email');
        await trx('memberships').where({ oid, email }).delete();
      });
      return { ok: true as const };
    },
  );

  const byEmail = z.object({ user_permissions: z.record(z.string(), names) });
  api.get(
    `${url}/permissions`,
    { config, schema: { summary: "Users' permissions, by address", params, response: { 200: byEmail } } },
    async ({ params: { oid } }) => ({
      user_permissions: Object.fromEntries(
        (await membersOf(oid)).map(({ email, permissions }) => [email, permissions]),
      ),
    }),
  );

  const changing = fieldsAnywhere({ email: anyEmail, perm: permissionList });
  const changes = [
    {
      method: 'POST',
      summary: 'Give a user permissions',
      check: checkMayGiveUser,
      apply: (held: string[], named: string[]) => [...new Set([...held, ...named])],
    },
    {
      method: 'DELETE',
      summary: 'Take permissions from a user',
      check: checkHolds,
      apply: (held: string[], named: string[]) => named.reduce(without, held),
    },
  ] as const;
  for (const { method, summary, check, apply } of changes) {
    api.route({
      method,
      url: `${url}/permissions`,
      config,
      schema: { summary, params, ...changing.schema, response: { 200: z.object({ permissions: names }) } },
      handler: (request) => {
        const { email, perm } = changing.of(request);
        const named = permissionsNamed(perm, 'perm');
        check(callerOf(request), named, 'perm');
        return sql.transaction(async (trx) => {
          const { oid, uid, permissions: held } = await lockMember(trx, request.params.oid, email);
          const permissions = apply(held, named);
          await trx('memberships').where({ oid, uid }).update({ permissions });
          return { permissions };
        });
      },
    });
  }
}
