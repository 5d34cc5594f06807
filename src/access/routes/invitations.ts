import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, oidParams, PUBLIC, time, USER_TOKEN } from '../../platform/server/api.js';
import { fieldsAnywhere, FORM_OR_JSON } from '../../platform/server/fields.js';
import { recordSuccess } from '../audit.js';
import { refuseSecret } from '../authenticate.js';
import { authorizeByBody } from '../authorize.js';
import { type Caller, callerOf, uidOf } from '../caller.js';
import { addMember, invite, redeem } from '../invitations.js';
import { createKey } from '../keys.js';
import { permissionsNamed } from '../permissions.js';
import { permissionList } from './fields.js';
import { newKeyAnswer, presentNewKey } from './keys.js';

const VOID = 'the invitation is unknown, used, expired or withdrawn; ask for a new one';

const invitee = { email: z.email().max(254), perms: permissionList.optional() };
const body = z.strictObject({ token: z.string().max(500) });

export const invitationAnswer = z.object({
  oid: z.string(),
  email: z.string(),
  token: z.string().describe('Shown only this once. No mail is sent: pass it on yourself.'),
  expires_at: time,
});
export const newUserAnswer = newKeyAnswer.extend({ uid: z.string(), oid: z.string(), email: z.string() });

function sendingRoutes(api: Api, platform: Platform): void {
  const { sql, clock } = platform;
  const config = { permission: 'user.ctrl', audit: ['email', 'perms'] };
  const response = { 200: invitationAnswer };

  async function send(
    caller: Caller,
    given: { email: string; perms?: string | string[] },
  ): Promise<z.output<typeof invitationAnswer>> {
    const { oid } = caller;
    if (!oid)
      throw new Refusal(
        400,
        'invalid_request',
        'you are in several organizations; name one with `oid`',
        'oid',
      );
    const asked = { oid, email: given.email.toLowerCase(), permissions: permissionsNamed(given.perms) };
    return { ...asked, ...(await invite(sql, caller, asked, clock())) };
  }

  const inPath = fieldsAnywhere(invitee);
  api.post(
    '/v1/orgs/:oid/users',
    { config, schema: { summary: 'Invite a user', params: oidParams, ...inPath.schema, response } },
    (request) => send(callerOf(request), inPath.of(request)),
  );

  const anywhere = fieldsAnywhere({ ...invitee, oid: z.uuid().optional() });
  api.post(
    '/v1/users/invite',
    {
      config,
      preValidation: (request) => authorizeByBody(platform, request),
      schema: { summary: "Invite a user, with the token of a user's key", ...anywhere.schema, response },
    },
    (request) => {
      uidOf(request);
      return send(callerOf(request), anywhere.of(request));
    },
  );
}

/**
 * Nothing proves that the holder of an invitation owns its address, so an address never leads to an existing
 * user: signing up always makes a new one, and an existing one joins with their own token.
 */
function acceptingRoutes(api: Api, platform: Platform): void {
  const { sql, clock } = platform;

  api.post(
    '/v1/users/signup',
    {
      config: { permission: PUBLIC },
      schema: {
        summary: 'Accept an invitation as a new user, and get a key',
        consumes: FORM_OR_JSON,
        body,
        response: { 200: newUserAnswer },
      },
    },
    async (request) => {
      const [uid, now] = [randomUUID(), clock()];
      const user = await sql.transaction(async (trx) => {
        const invitation = await redeem(trx, request.body.token, now);
        if (!invitation) return undefined;
        const { oid, email } = invitation;
        await trx('users').insert({ uid, email, created_at: now });
        await addMember(trx, uid, invitation, now);
        const key = await createKey(
          trx,
          { kind: 'user', uid, name: 'first', permissions: [], created_by: email },
          now,
        );
        await recordSuccess(trx, request, { oid, at: now, actor: email, key_id: key.id });
        return { uid, oid, email, ...presentNewKey(key) };
      });
      return user ?? refuseSecret(platform, request, VOID);
    },
  );

  api.post(
    '/v1/user/join',
    {
      // Audited in the organization that is joined, which the user's others need not learn of.
      config: { permission: USER_TOKEN, audit: false },
      schema: {
        summary: 'Accept an invitation as an existing user',
        consumes: FORM_OR_JSON,
        body,
        response: { 200: z.object({ oid: z.string() }) },
      },
    },
    async (request) => {
      const [{ name, keyId }, now] = [callerOf(request), clock()];
      const joined = await sql.transaction(async (trx) => {
        const invitation = await redeem(trx, request.body.token, now);
        if (!invitation) return undefined;
        const { oid, email } = invitation;
        if (email !== name)
          throw new Refusal(403, 'other_invitee', 'the invitation is for another address', 'token');
        await addMember(trx, uidOf(request), invitation, now);
        await recordSuccess(trx, request, { oid, at: now, actor: name, key_id: keyId });
        return { oid };
      });
      return joined ?? refuseSecret(platform, request, VOID);
    },
  );
}

export function invitationRoutes(api: Api, platform: Platform): void {
  sendingRoutes(api, platform);
  acceptingRoutes(api, platform);
}
