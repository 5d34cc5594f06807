import type { Place } from '../../core/observation.js';
import type { Value } from '../value.js';
import { record, textOf } from './fields.js';

const CREDENTIAL_NAME =
  /(?:passw(?:or)?d|passphrase|(?:^|_)(?:pass|pwd|secret|token|apikey)|(?:api|access|secret|private|encryption|signing|master|auth)_key|secret_key_base)$/;
/** Names of switches, of public keys, and of settings that are about a credential without being one. */
const ABOUT_A_CREDENTIAL =
  /(?:^|_)(?:allow|enabled?|disabled?|use|skip|require|random|empty|existing|generate|rotate|show|hide|public|publishable|max|min|proxy_pass|pull|tls|cert|next_page)(?:_|$)|^(?:old)?pwd$/;
const REFERENCE =
  /^[$%<@/~]|^\.\.?\/|\$[({]|\{\{|\(\(|\uFFFD|^(?:vault|ref\+\w+|arn|op|secret|ssm|file|env|sm|enc)[:[(]|^projects\//i;
const NO_SECRET =
  /^(?:true|false|yes|no|on|off|none|null|nil|unset|disabled|enabled|required|optional|[01]|["']{2}|\*+|x{3,}|\.{3}|todo|redacted|(?:dummy|fake|example|sample).*|unused|deadbeef|cafebabe|build(?:[-_]?(?:time|only).*)?|.*(?:placeholder|dummy|not[-_](?:a[-_])?real).*|(?:your|replace|insert|enter)[-_ ].*|.*[-_ ]here|__\w+__)$/i;
/** `db-secret` under the key `secret` names an object. */
const OBJECT_NAME = /^[a-z][a-z\d]*(?:[-.][a-z][a-z\d]*)+$/;
/** A word for `sed` to replace, or the name of another variable. */
const VARIABLE_NAME = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
const STOCK_PASSWORD =
  /^(?:(?:[a-z]+[-_]?)?password|pass|letmein|secret|root|admin|guest|user|test|dev|postgres|mysql|mariadb|mongo|redis|minio(?:admin)?|change[-_]?(?:me|it|this)|1234\d{0,5})$/i;
const MAX_INSPECTED = 4096;

function snakeCase(name: string): string {
  return name
    .slice(-200)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .toLowerCase();
}

export function isCredentialName(name: string): boolean {
  const words = snakeCase(name);
  return CREDENTIAL_NAME.test(words) && !ABOUT_A_CREDENTIAL.test(words);
}

export function isLiteral(text: string): boolean {
  const start = text.slice(0, MAX_INSPECTED).trim();
  return start !== '' && ![REFERENCE, NO_SECRET, VARIABLE_NAME].some((pattern) => pattern.test(start));
}

function passwordInUrl(text: string): string | undefined {
  return /:\/\/[^\s:/@]{0,200}:([^\s/@]{1,200})@/.exec(text.slice(0, MAX_INSPECTED))?.[1];
}

/** True for a password that is no secret to begin with: a stock one, or one of `names`, such as its user's. */
export function isStockPassword(text: string, names: Set<string>): boolean {
  const password = passwordInUrl(text) ?? text;
  return STOCK_PASSWORD.test(password) || names.has(password) || text.includes(`://${password}:`);
}

export function hasPasswordInUrl(text: string): boolean {
  const password = passwordInUrl(text);
  return password !== undefined && isLiteral(password);
}

/** True when a setting's value is itself a credential, and not a reference to one. */
export function holdsCredential(name: string, text: string): boolean {
  if (hasPasswordInUrl(text)) return true;
  if (!isCredentialName(name) || !isLiteral(text) || /^\w+:\/\//.test(text)) return false;
  const isObjectName = /secret$/i.test(name) && text.length < 64 && OBJECT_NAME.test(text);
  return !isObjectName || /(?:client|jwt|session|cookie|app).?secret$/i.test(name);
}

/** An environment variable or a setting as `{name, value, holdsCredential}`. */
export function variableFacts(name: string, value: Value | undefined, at: Place): Value {
  const verdict = holdsCredential(name, textOf(value) ?? '');
  return record(at, {
    name,
    value,
    holdsCredential: { kind: 'scalar', value: verdict, at: value?.at ?? at },
  });
}
