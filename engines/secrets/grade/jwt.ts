import type { Grade, Source } from '../find/candidate.js';
import { isRandom } from './randomness.js';
import { roleAt } from './role.js';

/** An engine has no clock, but a token that was good for less than this has lapsed by the time it is read. */
const SHORT_LIFE_SECONDS = 2 * 24 * 60 * 60;
/** So has one that expired before these rules were written. */
const LONG_AGO_SECONDS = Date.UTC(2026, 0) / 1000;
const MIN_SIGNATURE = 43;

function fieldsOf(part: string): Map<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(Buffer.from(part, 'base64url').toString());
    return parsed && typeof parsed === 'object' ? new Map(Object.entries(parsed)) : undefined;
  } catch {
    return undefined;
  }
}

function hasLapsed(claims: Map<string, unknown>): boolean {
  const [from, until] = [claims.get('iat') ?? claims.get('nbf'), claims.get('exp')];
  if (typeof until !== 'number') return false;
  return until < LONG_AGO_SECONDS || (typeof from === 'number' && until - from < SHORT_LIFE_SECONDS);
}

/** The sample of jwt.io, and the keys that Supabase makes for browsers and for local development. */
function isPublished(claims: Map<string, unknown>): boolean {
  const isSample = claims.get('sub') === '1234567890' || claims.get('name') === 'John Doe';
  return isSample || claims.get('role') === 'anon' || claims.get('iss') === 'supabase-demo';
}

export function gradeJwt(value: string, source: Source, start: number): Grade {
  const [head = '', body = '', signature = ''] = value.split('.');
  const [header, claims] = [fieldsOf(head), fieldsOf(body)];
  if (!header?.has('alg') || !claims) return 'low';
  if (header.get('alg') === 'none' || isPublished(claims)) return 'quiet';
  if (signature.length < MIN_SIGNATURE || !isRandom(signature) || hasLapsed(claims)) return 'low';
  if (claims.get('role') === 'service_role') return 'high';
  // Anyone can sign a token, so tests and manuals are full of ones that open nothing.
  const role = roleAt(source, start);
  return role === 'test' || role === 'docs' ? 'low' : 'high';
}
