/**
 * What a name says that it holds. A person may have chosen a `password` or a `secret`, while a `token` must
 * look random. A `key` of some unknown kind must be long too, and a `bare key` counts only beside a provider.
 */
export type Holding = 'password' | 'secret' | 'token' | 'key' | 'bare key';

/** Every name that holds a credential has one of these in it. */
export const NAME_KEYWORDS = [
  'pass',
  'pwd',
  '_pw',
  'rootpw',
  'bindpw',
  'secret',
  'token',
  'key',
  'cred',
  'auth',
  '_pat',
  'psk',
];

/** Words that may follow the credential's own, as in `DB_PASSWORD_PROD`. */
const TRAILING =
  /^(?:\d+|v|value|val|str|string|text|plain|plaintext|raw|b|base|hex|bytes|default|prod|production|live|dev|development|stage|staging|test|qa|local|old|new|primary|secondary|backup|current)$/;
const PASSWORD =
  /(?:password|passwd|passphrase|passcode|pwd)$|^(?:db|user|admin|root|store|key|require|smtp|ftp|ssh|sql|bind)?(?:pass|pw)$|^(?:psk|masterauth)$/;
const SECRET = /secret$|^(?:credentials?|creds)$/;
const TOKEN = /token$|^(?:auth|authorization|pat)$/;
const CREDENTIAL_KEY =
  /^d?(?:api|access|private|priv|signing|sign|encryption|encrypt|decryption|crypto|cipher|master|auth|app|application|client|consumer|account|shared|hmac|jwt|aes|des|licen[cs]e|subscription|admin|service|server|deploy|webhook|security|validation|token|write|integration|developer|sdk)$/;
/** Keys that look things up, and keys that are named by a fingerprint. */
const OTHER_KEY =
  /^(?:spreadsheet|sheet|cache|sort|row|partition|primary|foreign|object|storage|item|entry|map|index|unique|lookup|group|message|resource|file|node|record|query|route|event|project|product|issue|data|field|column|state|context|config|lock|flag|feature|gpg|pgp|apt|repo|host|ssh|rsa|kms|dkim|recv|socket|hot|short|mon|instrumentation|search|this|self)$/;
const NOT_SECRET =
  /^(?:public|pub|publishable|anon|hash|hashed|encrypted|sealed|masked|fake|dummy|example|sample|mock|placeholder|invalid|wrong|bad|incorrect|existing|label|labels|lbl|msg|error|errors|forgot|show|hide|toggle|csrf|xsrf|authenticity|continuation|pagination|cursor|cancellation|idempotency|verification|contract)$/;
/** Only directly before the last word: `SITE_KEY` is public, but `SITE_ADMIN_PASSWORD` is not. */
const NOT_SECRET_KIND =
  /^(?:site|page|next|sync|resume|cancel|design|css|pull|tls|client_?request|change|lock)$/;
const NOT_A_PASS =
  /^(?:by|first|second|last|render|proxy|fastcgi|uwsgi|grpc|compiler|single|multi|one|two|low|high|band|should|must|on|to|if)$/;
const MAX_REMEMBERED = 20_000;

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

function keyHolding(words: string[]): Holding {
  const [last = '', previous = ''] = words.toReversed();
  const qualifier = last === 'key' ? previous : last.slice(0, -'key'.length);
  if (qualifier.endsWith('secret') || (qualifier === 'access' && words.includes('secret'))) return 'secret';
  if (CREDENTIAL_KEY.test(qualifier) || qualifier.endsWith('api')) return 'token';
  return last !== 'key' || qualifier.length < 2 || OTHER_KEY.test(qualifier) ? 'bare key' : 'key';
}

function classify(name: string): Holding | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && TRAILING.test(words.at(-1) ?? '')) words.pop();
  // A dotted prefix may be a package or a host, such as `com.example`.
  const own = wordsOf(name.slice(name.lastIndexOf('.') + 1));
  const [last = '', previous = ''] = words.toReversed();
  if (NOT_SECRET.test(previous) || own.some((word) => NOT_SECRET.test(word))) return undefined;
  if (last === 'word' && previous === 'pass') return 'password';
  if (PASSWORD.test(last)) return last === 'pass' && NOT_A_PASS.test(previous) ? undefined : 'password';
  if (NOT_SECRET_KIND.test(previous)) return undefined;
  if (SECRET.test(last)) return 'secret';
  if (TOKEN.test(last)) return 'token';
  return last.endsWith('key') ? keyHolding(words) : undefined;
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
