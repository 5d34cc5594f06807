/**
 * What a name says that it holds. A `key` may be any kind of key, so its value must be plainly random,
 * and a `bare key` counts only beside a provider's name.
 */
export type Holding = 'password' | 'secret' | 'token' | 'key' | 'bare key';

/** Every name that holds a credential has one of these in it. */
export const NAME_KEYWORDS = ['pass', 'pwd', '_pw', 'secret', 'token', 'key', 'cred', 'auth', '_pat', 'psk'];

const TRAILING =
  /^(?:\d+|v\d|value|val|str|string|text|plain|plaintext|raw|b64|base|hex|bytes|default|prod|production|live|dev|development|stage|staging|test|qa|local|old|new|primary|secondary|backup|current)$/;
const PASSWORD =
  /(?:password|passwd|passphrase|passcode|pwd)$|^(?:db|user|admin|root|store|key|require|smtp|ftp|ssh|sql|bind)?(?:pass|pw)$|^psk$/;
const SECRET = /secret$|^(?:credentials?|creds|masterauth)$/;
const TOKEN = /token$|^(?:auth|authorization|pat)$/;
const KEY_QUALIFIER =
  /^(?:api|access|secret|private|priv|signing|sign|encryption|encrypt|decryption|crypto|cipher|master|auth|app|application|client|consumer|account|shared|hmac|jwt|aes|des|license|licence|subscription|admin|service|server|deploy|webhook|security|validation|token|write|integration|developer|sdk|rest)$/;
const NOT_SECRET =
  /^(?:public|pub|publishable|site|anon|hash|hashed|encrypted|sealed|masked|fake|dummy|example|sample|mock|placeholder|invalid|wrong|bad|incorrect|existing|label|lbl|msg|error|err|forgot|show|hide|toggle|csrf|xsrf|authenticity|page|next|continuation|pagination|cursor|sync|resume|cancellation|cancel|idempotency|design|css|verification|contract|pull)$/;
const NOT_A_PASS =
  /^(?:by|first|second|last|render|proxy|fastcgi|uwsgi|grpc|compiler|single|multi|one|two|low|high|band|should|must|on|to|if)$/;
const MAX_REMEMBERED = 20_000;

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

function keyHolding(last: string, previous: string, name: string): Holding | undefined {
  const qualifier = last === 'key' ? previous : last.slice(0, -'key'.length);
  if (qualifier === 'secret' || (qualifier === 'access' && /secret/i.test(name))) return 'secret';
  if (KEY_QUALIFIER.test(qualifier)) return 'key';
  return last === 'key' ? 'bare key' : undefined;
}

function classify(name: string): Holding | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && TRAILING.test(words.at(-1) ?? '')) words.pop();
  if (words.some((word) => NOT_SECRET.test(word) && word !== words[0]) || NOT_SECRET.test(firstWord(words)))
    return undefined;
  const [last = '', previous = ''] = words.toReversed();
  if (last === 'word' && previous === 'pass') return 'password';
  if (PASSWORD.test(last)) return last === 'pass' && NOT_A_PASS.test(previous) ? undefined : 'password';
  if (SECRET.test(last)) return 'secret';
  if (TOKEN.test(last)) return 'token';
  return last.endsWith('key') ? keyHolding(last, previous, name) : undefined;
}

/** `NEXT_AUTH_SECRET` and `SITE_ADMIN_PASSWORD` start with a product's name, not with a qualifier. */
function firstWord(words: string[]): string {
  const [first = ''] = words;
  const isProduct = /^(?:next|site|sync|page|design)$/.test(first) && !/^(?:key|token)$/.test(words[1] ?? '');
  return isProduct ? '' : first;
}

const holdings = new Map<string, Holding | null>();

export function holdingOf(name: string): Holding | undefined {
  let holding = holdings.get(name);
  if (holding === undefined) {
    if (holdings.size >= MAX_REMEMBERED) holdings.clear();
    holding = classify(name) ?? null;
    // A slice would keep the whole of its file in memory.
    holdings.set(Buffer.from(name, 'latin1').toString('latin1'), holding);
  }
  return holding ?? undefined;
}
