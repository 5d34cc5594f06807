import { Refusal } from '../platform/errors.js';
import { isWithin } from './address-range.js';
import type { Caller } from './caller.js';
import { hasFlair, type NewKey } from './keys.js';
import { ALL_PERMISSIONS } from './permissions.js';

function tooStrong(cause: string, parameter: string): Refusal {
  return new Refusal(401, 'missing_permission', cause, parameter);
}

/** Nobody gives, or takes from another, a permission that they lack. */
export function checkHolds(caller: Caller, permissions: string[], parameter: string): void {
  const lacking = permissions.find((permission) => !caller.may(permission));
  if (lacking !== undefined)
    throw tooStrong(`the token lacks the permission ${lacking}, so it cannot give or take it`, parameter);
}

/** A user can make keys that work from anywhere, so a key that is bound to addresses gives a user nothing. */
export function checkMayGiveUser(caller: Caller, permissions: string[], parameter: string): void {
  if (caller.bearer.key.allowed_ip_range)
    throw tooStrong('a key with an allowed_ip_range cannot give access to a user', parameter);
  checkHolds(caller, permissions, parameter);
}

/** The part of a new key that limits it, which is never looser than in the key that asks for it. */
export function limitsOfNewKey(
  caller: Caller,
  name: string,
  range: string | undefined,
): Pick<NewKey, 'name' | 'allowed_ip_range' | 'segment' | 'created_by'> {
  const { key: own } = caller.bearer;
  if (range && own.allowed_ip_range && !isWithin(range, own.allowed_ip_range))
    throw tooStrong(`the range must lie within this key's own, ${own.allowed_ip_range}`, 'allowed_ip_range');
  if (hasFlair({ name }, 'bulk') && !hasFlair(own, 'bulk') && !caller.may(ALL_PERMISSIONS))
    throw tooStrong('only a [bulk] key, or one that holds *, can create a [bulk] key', 'key_name');
  if (caller.segment && !hasFlair({ name }, 'segment'))
    throw tooStrong('a [segment] key can create only [segment] keys', 'key_name');
  return {
    name,
    allowed_ip_range: range || own.allowed_ip_range,
    segment: caller.segment,
    created_by: caller.name,
  };
}
