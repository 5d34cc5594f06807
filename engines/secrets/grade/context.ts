import { decoded } from '../content.js';
import type { FileKind } from '../file-kind.js';
import type { Grade } from '../find/candidate.js';
import { isHarmless, isPlaceholder, isReference } from './harmless.js';
import { isRandom, isSequence, wordShare } from './randomness.js';

/** What a connection string or a command says about the account. */
export interface Account {
  user?: string | undefined;
  host?: string | undefined;
}

/** `none`: no credential at all. `weak`: a default or a word. `chosen`: made up by a person. */
type Strength = 'none' | 'weak' | 'chosen' | 'random';

const MIN_PASSWORD = 4;
const MIN_TOKEN = 16;
const NOT_A_VALUE =
  /^(?:true|false|null|none|nil|undefined|yes|string|text|number|boolean|object|required|optional|hidden|empty|default|unknown|value|enabled|disabled|include|omit|same-origin|basic|bearer|input|auto|always|never|plain|varchar)[,;]?$/i;
const CREDENTIAL_WORD = /pass(?:word|wd|phrase|$|[^a-z])|pwd|secret|token|credential|key|auth/i;
const WELL_KNOWN =
  /^(?:p[a@4][s$5]{2}(?:w[o0]?r?d)?|secret|admin|root|test(?:ing)?|user|guest|demo|dev|qwerty|letmein|welcome|abc|postgres|mysql|redis|minio|minioadmin)?[_@!-]?(?:1|12|123|1234|12345|123456|1234567|12345678|123456789)?!?$/i;
const MADE_UP = /(?:^|[^a-z])(?:test|dev|local|demo|insecure|development|temp)(?![a-z])/i;
const NOBODYS_HOST =
  /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal|host(?:name)?|server|(?:my|your|some)[\w.-]*)$/i;

/** A label, a sentence or an identifier: words only, with no digit or symbol that a person added. */
function strengthOfWords(value: string): Strength {
  if (CREDENTIAL_WORD.test(value) || !/^[a-z]+$/.test(value)) return 'none';
  return 'weak';
}

function passwordStrength(value: string): Strength {
  if (value.length < MIN_PASSWORD || NOT_A_VALUE.test(value) || !/[A-Za-z\d]/.test(value)) return 'none';
  if (/\s/.test(value) || (/[^ -~]/.test(value) && !/\d/.test(value))) return 'none';
  if (/^[A-Za-z_.:/,;?!()'*-]+$/.test(value) && (value.length < 12 || wordShare(value) >= 0.4))
    return strengthOfWords(value);
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value) && wordShare(value) >= 0.4) return 'none';
  if (WELL_KNOWN.test(value) || /^\d+$/.test(value) || isSequence(value)) return 'weak';
  if (value.length >= 12 && isRandom(value)) return 'random';
  // Names of resources and settings, such as `oauth2-client-secret`.
  if (/^[a-z\d]+(?:[._:/-][a-z\d]+)+$/i.test(value) && CREDENTIAL_WORD.test(value)) return 'none';
  return value.length < 7 || MADE_UP.test(value) ? 'weak' : 'chosen';
}

function tokenStrength(value: string): Strength {
  if (value.length < MIN_TOKEN || !/^[!-~]+$/.test(value) || !isRandom(value)) return 'none';
  if (/^[\d.-]+$/.test(value)) return 'weak';
  const isMixed = /\d/.test(value) || wordShare(value) < 0.35;
  return isMixed && !/^[a-z]+(?:[._-][a-z]+)+$/i.test(value) ? 'random' : 'none';
}

function gradeByRole(strength: Strength, { role }: FileKind): Grade {
  if (strength === 'none') return 'quiet';
  if (role === 'product') return strength === 'weak' ? 'low' : 'medium';
  if (strength === 'weak') return 'quiet';
  if (role === 'sample') return 'medium';
  if (role === 'translation') return strength === 'random' ? 'low' : 'quiet';
  return 'low';
}

/** Grades a value of no known format. Undefined for a reference, which need not even be masked. */
export function gradeInContext(
  kind: 'password' | 'opaque',
  raw: string,
  file: FileKind,
  { user, host }: Account = {},
): Grade | undefined {
  const value = decoded(raw);
  if (isReference(value)) return undefined;
  if (isPlaceholder(value) || isHarmless(value)) return 'quiet';
  const strength = kind === 'password' ? passwordStrength(value) : tokenStrength(value);
  const isLocal = host !== undefined && NOBODYS_HOST.test(host);
  const isDefault = strength === 'chosen' && (isLocal || value === user);
  return gradeByRole(isDefault ? 'weak' : strength, file);
}
