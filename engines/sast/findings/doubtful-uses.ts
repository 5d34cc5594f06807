import { type Language, type Node, part, type SourceFile } from '../syntax/node.js';
import { enclosing, statementOf } from './site.js';

/** The rules of the other languages tell for themselves what a digest is for. */
const HASH_NEEDS_PURPOSE = new Set<Language>(['javascript', 'typescript', 'python', 'ruby', 'csharp']);
const SECURITY_WORD =
  /passw|passphrase|pwd|(?<![a-z])(?:pw|pass(?=\s*[,.)+])|salt|otp|pin(?![a-z])|sign(?!al)|auth(?!or(?!i[sz])))|secret|token(?!iz|_?bucket)|credential|signature|nonce|csrf|hmac|encrypt|login|session|verif|(?:api|private|access)_?key/i;
const PRESCRIBING_PROTOCOL = /ntlm|gravatar|pwned|hibp/i;
const WITHOUT_COOKIES =
  /stateless|bearer|jwt|webhook|hmac|signature|api[_-]?key|params\[:(?:secret|key|\w*token)\]|skip_before_action :(?:authenticate|require_login)/i;
const LOOKUP_KEY = /cache_?key|etag/i;
const ONLY_PEEKS = /^(?:is|has)(?:_|[A-Z])\w*(?:[Tt]oken|[Jj]wt)$|[Pp]eek|[Ii]ssuer|[Ee]xpir|[Uu]nverified/;
const VOUCHES = /valid|auth|admin|verified(?<!unverified)/i;
const PROBE_FILE = /health[-_]?check[^/]*$/i;
/** How much of a long function is read on each side of the match. */
const MAX_REACH = 1500;

function textAround(file: SourceFile, node: Node, scope: Node): string {
  return file.text.slice(
    Math.max(scope.start, node.start - MAX_REACH),
    Math.min(scope.end, node.end + MAX_REACH),
  );
}

/** The statement that defines the function around a node, so that an arrow function's name is included. */
function definitionAround(node: Node): Node | undefined {
  const definition = enclosing(node, 'function');
  return definition && statementOf(definition);
}

function functionNameAround(node: Node): string {
  const definition = enclosing(node, 'function');
  return definition ? part(definition, 0).text : '';
}

function showsSecurityUse(file: SourceFile, node: Node): boolean {
  if (LOOKUP_KEY.test(functionNameAround(node))) return false;
  const owner = part(enclosing(node, 'class') ?? node, 0);
  const code = textAround(file, node, definitionAround(node) ?? file.root);
  const fileName = file.path.slice(file.path.lastIndexOf('/') + 1);
  return [code, owner.text, fileName].some((text) => SECURITY_WORD.test(text));
}

function showsOtherAuthentication(file: SourceFile, node: Node): boolean {
  const scope =
    enclosing(node, 'function') ?? (file.language === 'ruby' ? enclosing(node, 'class') : undefined);
  return scope !== undefined && WITHOUT_COOKIES.test(textAround(file, node, scope));
}

/** Why a match of a search rule is more likely harmless than not, if it is. */
export function doubtAboutUse(file: SourceFile, node: Node, cwes: string[]): string | undefined {
  const isHash = cwes.includes('CWE-328');
  if ((isHash || cwes.includes('CWE-327')) && PRESCRIBING_PROTOCOL.test(file.path))
    return 'The file is named for a protocol that prescribes this algorithm.';
  if (isHash && HASH_NEEDS_PURPOSE.has(file.language) && !showsSecurityUse(file, node))
    return 'Nothing near the digest shows that it protects anything.';
  if (cwes.includes('CWE-352') && showsOtherAuthentication(file, node))
    return 'Callers seem to present a key or a signature here, not a cookie.';
  const name = functionNameAround(node);
  if (cwes.includes('CWE-347') && ONLY_PEEKS.test(name) && !VOUCHES.test(name))
    return 'The function is named for a look at the token that grants nothing.';
  if (cwes.includes('CWE-295') && PROBE_FILE.test(file.path))
    return 'A health check usually calls its own server, whose certificate is for another name.';
  return undefined;
}
