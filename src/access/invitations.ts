import { after } from '../platform/clock.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { DAY } from '../platform/duration.js';
import { Refusal } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import { type Caller, standingsOf } from './caller.js';
import { checkMayGiveUser } from './granting.js';
import { liveKeys, newSecret } from './keys.js';
import { holds } from './permissions.js';

const LIFETIME = 7 * DAY;

export interface Invitation {
  oid: string;
  email: string;
  permissions: string[];
  key_id: string;
  invited_by: string;
  expires_at: Date;
}

function alreadyMember(email: string): Refusal {
  return new Refusal(409, 'already_member', `${email} is in the organization already`, 'email');
}

/** Replaces an earlier invitation of that address. Only the token's hash is kept. */
export async function invite(
  sql: Sql,
  caller: Caller,
  { oid, email, permissions }: Pick<Invitation, 'oid' | 'email' | 'permissions'>,
  now: Date,
): Promise<{ token: string; expires_at: Date }> {
  checkMayGiveUser(caller, permissions, 'perms');
  if (await sql('memberships').where({ oid, email }).first('uid')) throw alreadyMember(email);
  const [token, expiry] = [newSecret('sfi'), after(now, LIFETIME)];
  const origin = { key_id: caller.keyId, invited_by: caller.name };
  await sql('invitations')
    .insert({ oid, email, permissions, token_hash: hashOf(token), expires_at: expiry, ...origin })
    .onConflict(['oid', 'email'])
    .merge();
  return { token, expires_at: expiry };
}

/** Uses the invitation up. One whose sender could no longer send it is void. */
export async function redeem(trx: Transaction, token: string, now: Date): Promise<Invitation | undefined> {
  const [invitation]: Invitation[] = await trx('invitations')
    .where({ token_hash: hashOf(token) })
    .where('expires_at', '>', now)
    .delete()
    .returning('*');
  const sender = invitation && (await liveKeys(trx).where({ id: invitation.key_id }).first());
  if (!sender) return undefined;
  const [standing] = await standingsOf(trx, sender, invitation.oid);
  const needed = ['user.ctrl', ...invitation.permissions];
  return standing && needed.every((each) => holds(standing.permissions, each)) ? invitation : undefined;
}

export async function addMember(
  trx: Transaction,
  uid: string,
  { oid, email, permissions }: Pick<Invitation, 'oid' | 'email' | 'permissions'>,
  now: Date,
): Promise<void> {
  const added = await trx('memberships')
    .insert({ oid, uid, email, permissions, created_at: now })
    .onConflict()
    .ignore()
    .returning('uid');
  if (added.length === 0) throw alreadyMember(email);
}
