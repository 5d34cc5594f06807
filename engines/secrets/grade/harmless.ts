import { isFiller, isRandom, wordShare } from './randomness.js';

/** The value stands for one that is kept elsewhere, or is code that works one out. */
const REFERENCES = [
  /[A-Za-z]{3}\d{0,2}\((?:\\?["']|[\w.]+[(,)].*\)|\))|^\[\w+\(/,
  /(?:^|[:/=(\\])\$[A-Za-z_]{3,}\d?(?:\.\w+)*\(?$|^&quot;/,
  /^["']? ?[+.] ?\$?[\w.]+ ?[+.] ?["']?$|<\/|^![01]\b/,
  /\$\{|\$\(|\{\{|\{%|<%|#\{|%\(|%\{|\\\(|<\?/,
  /^[a-z_][a-z_.]{2,}\(.*\)$/,
  /^\{[A-Za-z_$][\w.$]*[([](?:[\w.]*$|.*\}$)|^@(?:[A-Za-z_]+(?:\.[A-Za-z_]+)+$|\([A-Za-z]{3})/,
  /^\${1,2}(?:[A-Za-z_][A-Za-z_.:-]*\d{0,2}|[A-Z_][A-Z\d_]*|\d)$|^\$[a-z_][\w-]*[.:/[][\w.:/[\]'"-]+$/,
  /^(?:%[\w.-]+%|@[\w.-]+@|__\w+__|\{[\w.:![\]'"-]*\}?|\(\(.*|<[^>]*>?|\[[\w .-]*\]?)$/,
  /\{[A-Za-z_][\w.]*\}|\{\d?\}|<[A-Za-z][\w -]*>|^%[-+#\d.]*[sdvqr]|%[sv]$/,
  /^(?:![A-Z][a-z]+[\w:]*|![a-z]+|[*&][a-z][a-z_-]*|:[a-z_]+|@[a-z]+\/[\w.]+|[|>][+-]?\d?)$/,
  /^(?:vault|ref\+\w+|op|env|file|classpath|secretref|ssm|arn|urn|keyring|sm|hive|secret|kms|aws-?kms):/i,
  /^(?:process\.env|os\.|ENV\[|System\.|(?:var|local|data|module|self|this|settings|config|secrets|env)\.|\.Values)/,
  /^[A-Za-z_][A-Za-z_.:]*\d{0,3}[([](?:$|["'$]|[\w.,]*[)\]](?:[,;.]?$|\.[a-z]))/,
];

const WELL_FORMED_REFERENCE =
  /[$#]\{[\w.]+[}:([]|\{\{[ -]*[\w.$]{2}|^\$[$(]?[A-Z_][A-Z\d_]*\)?$|^[a-z+-]{2,12}:[\w/]|^[\w.]+\(.*\)$|^\$[A-Za-z_.]+(?:\(|$)|^&quot;|^\{[a-z_][a-z\d_.]*[([]/;

/** Password hashes, digests and ciphertext give nothing away by themselves. */
const PROTECTED = [
  /^\\?\${1,4}(?:2[abxy]?|[156y]|apr1|argon2(?:id?|d)|scrypt|pbkdf2[\w-]*|sha\d*|md5|[PHS]|ANSIBLE_VAULT)\\?[$;]/,
  /^(?:pbkdf2|bcrypt|argon2|scrypt|sha\d{1,3}|md5|SCRAM-SHA-\d+)(?:_sha\d+)?[$:=-]|^md5[\da-f]{32}$|^\*[\dA-F]{40}$/i,
  /^\{(?:bcrypt|S?SHA\d*|MD5|CRYPT|cipher|pbkdf2|scrypt|argon2|AES|enc)\}|^(?:ENC[([]|EJ\[)|^(?:encrypted|enc|h1):/i,
  /^(?:AQAAAA[A-Z]{2}A|Ag[A-D][\w+/]{300}|AQICAH|U2FsdGVkX1)/,
];

/** Made to be shown: public keys, certificates and the identifiers that go into browsers. */
const PUBLIC =
  /^(?:pk[_.]|pub[_-]|phc_|age1|ssh-|ecdsa-|AAAA[BCE][23]|-----|LS0tLS1|MI[GI][A-Za-z0-9+/]{2,3}(?:AN|A0G|CC)|MFkwEw|6L[\w-]{38}$|0x[\da-fA-F]{40}$|sb_publishable_|UA-\d|G-[A-Z\d]{10}$)|\.apps\.googleusercontent\.com$/;

const PLACEHOLDER_WORD =
  /example|placeholder|change[_ -]?(?:me|it|this)|replace[_ -]?(?:me|this|with)|redacted|dummy|x{5}|\*{3}|\.{3}|[«»]|\u2026|\u2022|not[_ -]?(?:(?:a|very)[_ -]?)?(?:real|secret|secure|set|used)|goes[_ -]?here|do[_ -]?not[_ -]?use/i;
const PLACEHOLDER_PART =
  /(?:^|[^A-Za-z])(?:your|insert|enter|fake|sample|mock|todo|tbd|fixme|here|xxx+|foo|foobar|invalid|wrong|unused|generate)(?![a-z])|^(?:your|fake|mock|sample)|^(?:my|some|the|a)[_-]?(?:[a-z]+[_-]?)?(?:pass|pwd|secret|token|key)[a-z]*$/i;

const LOCATION =
  /^(?:[a-z][a-z\d+.-]{1,20}:\/|\.{1,2}[/\\]|~\/|[A-Z]:\\)|^[\w./-]+\.(?:pem|key|crt|pub|p12|pfx|jks|json|ya?ml|txt|xml|html?|[jt]sx?|vue|png|svg|conf|env|properties|sh|py|go|md|com|org|io|net)$|^[\w.+-]+@[\w-]+\.[a-z.]{2,}$/i;
const VERSION_OR_TIME =
  /^[v^~<>=]{0,2}\d+\.\d+[\w.+*/:-]*$|^[a-z]{2,5}[_-]?\d[._-]\d(?:$|[._-])|^\d{4}-\d\d-\d\d|^\d+(?:ms|[smhd]|px|r?em|%)$|^#[\da-f]{3,8}$/i;
/** Patterns, escaped bytes and escaped quotes. */
const ESCAPED =
  /^\^.*\$$|^\[.+\][+*]$|(?:\\x[\da-f]{2}){2}|%2[0278].*%2[0279]|\[\^?(?:a-z|A-Z|0-9|\\[wds])|\[\^.{1,9}\][+*]|\\[dwsS][+*{]|\(\?[:=!i]|\.[*+]\??(?:\)|$)/;

export function isReference(value: string): boolean {
  if (!REFERENCES.some((pattern) => pattern.test(value))) return false;
  // A generated password is full of signs, and holds `$(` or `<a>` by chance.
  const isVaried = /\d/.test(value) || /[a-z][A-Z].*[a-z][A-Z]/.test(value);
  const isGenerated = value.length >= 12 && isVaried && wordShare(value) < 0.5 && isRandom(value);
  return !isGenerated || WELL_FORMED_REFERENCE.test(value);
}

/** Of references, those that could not be a password with unlucky signs. */
export function isPlainReference(value: string): boolean {
  return value.length < 8 || wordShare(value) >= 0.6 || WELL_FORMED_REFERENCE.test(value);
}

export function isPlaceholder(value: string): boolean {
  if (PLACEHOLDER_WORD.test(value) || isFiller(value)) return true;
  return PLACEHOLDER_PART.test(value) && wordShare(value) >= 0.4;
}

/** Values that are no credential, whatever they are called. */
export function isHarmless(value: string): boolean {
  if (PROTECTED.some((pattern) => pattern.test(value)) || PUBLIC.test(value)) return true;
  if (LOCATION.test(value) || VERSION_OR_TIME.test(value) || ESCAPED.test(value)) return true;
  // Base64 may start with a slash too.
  return value.startsWith('/') && /^[\w./{}:-]+$/.test(value) && wordShare(value) >= 0.5;
}
