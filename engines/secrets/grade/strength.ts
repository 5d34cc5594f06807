import { wordsOf } from './names.js';
import { isRandom, isSequence, wordShare } from './randomness.js';

/**
 * `none`: no credential at all. `default`: in every list of common passwords, or plainly made up.
 * `weak`: could be a password or just a word. `chosen`: what a person picks to satisfy a password policy.
 */
export type Strength = 'none' | 'default' | 'weak' | 'chosen' | 'random';

const MIN_PASSWORD = 4;
const MAX_PASSWORD = 128;
const MIN_CHOSEN = 7;
const MIN_RANDOM_PASSWORD = 12;
export const MIN_TOKEN = 16;

const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|string|text|number|boolean|object|required|optional|hidden|empty|default|unknown|value|enabled|disabled|include|omit|same-origin|basic|bearer|input|auto|always|never|plain|varchar|utf-?8|base64|(?:rsa|hmac)?sha\d+|oauth2?|\d?password)[,;]?$/i;
const CREDENTIAL_WORD = /pass(?:word|wort|wd|phrase|$|[^a-z])|pwd|secret|token|credential|key|auth/i;
/** However odd the name before it, as in `xmppdpassword`. */
const SPELLS_PASSWORD = /^[a-z_:.-]*(?:password|secret)$/;
const BOAST = /^(?:my[_-]?)?(?:super|very|top)[_-]?(?:secret|secure|strong)/i;
const COMMON =
  /^(?:p[a@4][s$5]{2}(?:w[o0]?r?d)?|secret|admin|root|user|guest|qwerty|letmein|welcome|abc|postgres|mysql|redis|minio|minioadmin)?[_@!-]?(?:\d|123\d{0,7})?!?$/i;
const MADE_UP_WORD = /^(?:test|testing|dev|development|local|demo|insecure|temp)$/;
const ONLY_WORDS = /^[A-Za-z_.:/,;?!()[\]'*#-]+$/;
const WORD_LIST = /^(?=.{24})[a-z]{3,}(?:[ -][a-z]{3,}){3,}$/i;
const SENTENCE_WORD =
  /\b(?:the|and|for|not|you|your|must|are|has|was|with|this|that|please|cannot|should)\b/i;
const SIGN_AMONG_LETTERS = /^(?=.*[A-Z])(?=.*[a-z])[A-Za-z]+[!*][A-Za-z!*]+$/;
/** Guessable or not, it was written to get past a real server's password policy. */
const MEETS_POLICY = /^(?=.*[A-Z])(?=.*[a-z])(?=.*\d{3})(?=.*[@$].*!).{11,}$/;
/** A prefix and a count, as in `whsec_123`. */
const COUNTED = /^[a-z]+(?:[_-][a-z]+)*[_-]123\d{0,6}$/;
const SETTING_NAME = /^[A-Z][A-Z\d]*(?:[_-]+[A-Z\d]+)+$/;
const RESOURCE_NAME = /^[a-z\d]+(?:[._:/-][a-z\d]+)+$|^[a-z]+(?:[A-Z][a-z]+)+\d$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A label, a sentence or an identifier, with no digit or symbol that a person added. */
function strengthOfWords(value: string): Strength {
  if (BOAST.test(value)) return 'weak';
  if (/^(?:[A-Z][a-z]+){2,}!+$/.test(value)) return 'chosen';
  if (CREDENTIAL_WORD.test(value)) return 'none';
  if (value.length >= MIN_RANDOM_PASSWORD && SIGN_AMONG_LETTERS.test(value)) return 'chosen';
  if (WORD_LIST.test(value)) return 'chosen';
  if (COMMON.test(value) || MADE_UP_WORD.test(value)) return 'default';
  return /^[a-z]+$/.test(value) ? 'weak' : 'none';
}

function strengthOfPhrase(value: string): Strength {
  const isWordList = WORD_LIST.test(value) && !/[A-Z]/.test(value);
  return isWordList && !SENTENCE_WORD.test(value) && !CREDENTIAL_WORD.test(value) ? 'weak' : 'none';
}

/** Text in another language, as opposed to a password with an accent or two. */
function isForeignText(value: string): boolean {
  const foreign = value.replace(/[ -~]/g, '').length;
  return foreign > 0 && (!/\d/.test(value) || foreign > value.length / 3);
}

export function passwordStrength(value: string): Strength {
  if (value.length > MAX_PASSWORD) return tokenStrength(value);
  if (value.length < MIN_PASSWORD || KEYWORD.test(value) || !/[A-Za-z\d]/.test(value)) return 'none';
  if (/\s/.test(value)) return strengthOfPhrase(value);
  if (isForeignText(value) || (SETTING_NAME.test(value) && wordShare(value) >= 0.4)) return 'none';
  if (SPELLS_PASSWORD.test(value)) return strengthOfWords(value);
  const isLong = value.length >= MIN_RANDOM_PASSWORD;
  const isJumbled = isLong || /[a-z][A-Z].*[a-z][A-Z]|[a-z][A-Z]{2}.*[a-z]/.test(value);
  if (ONLY_WORDS.test(value) && !(isJumbled && isRandom(value) && wordShare(value) < 0.5))
    return strengthOfWords(value);
  if (COMMON.test(value)) return MEETS_POLICY.test(value) ? 'chosen' : 'default';
  if (COUNTED.test(value) || isSequence(value)) return 'default';
  if (/^\d+$/.test(value) || UUID.test(value)) return 'weak';
  if (isLong && isRandom(value)) return 'random';
  if (wordsOf(value).some((word) => MADE_UP_WORD.test(word))) return 'default';
  const isName = RESOURCE_NAME.test(value) && CREDENTIAL_WORD.test(value);
  return value.length < MIN_CHOSEN || isName ? 'weak' : 'chosen';
}

export function tokenStrength(value: string): Strength {
  if (value.length < MIN_TOKEN || !/^[!-[\]-~]+$/.test(value) || !isRandom(value)) return 'none';
  if (SPELLS_PASSWORD.test(value)) return 'none';
  if (/^[\d.-]+$/.test(value)) return 'weak';
  if (/^[a-z]+(?:[._:/-][a-z]+)+$/i.test(value) && wordShare(value) >= 0.35) return 'none';
  return /\d/.test(value) || wordShare(value) < 0.5 ? 'random' : 'none';
}
