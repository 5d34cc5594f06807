import { type Language, type Node, part, type SourceFile } from '../syntax/node.js';
import { enclosing, statementOf } from './site.js';

/** The rules of the other languages tell for themselves what a digest is for. */
const HASH_NEEDS_PURPOSE = new Set<Language>(['javascript', 'typescript', 'python', 'ruby', 'csharp']);
const SECURITY_WORD =
  /passw|passphrase|pwd|(?<![a-z])(?:pw|pass(?=\s*[,.)+])|salt|otp|pin(?![a-z])|sign(?!al)|auth(?!or(?!i[sz])))|secret|security|token(?!iz|_?bucket)|credential|signature|nonce|csrf|hmac|encrypt|login|session|verif|(?:api|private|access)_?key/i;
const PRESCRIBING_PROTOCOL = /ntlm|gravatar|pwned|hibp|breach/i;
const WITHOUT_COOKIES =
  /stateless|bearer|jwt|webhook|hmac|signature|api[_-]?key|params\[:(?:secret|key|\w*token)\]|skip_before_action :(?:authenticate|require_login)|any(?:Request|Exchange)\(\)\s*\.permitAll/i;
const LOOKUP_KEY = /cache_?key|etag/i;
const ONLY_PEEKS = /^(?:is|has)(?:_|[A-Z])\w*(?:[Tt]oken|[Jj]wt)$|[Pp]eek|[Ii]ssuer|[Ee]xpir|[Uu]nverified/;
const VOUCHES = /valid|auth|admin|verified(?<!unverified)/i;
const EMBEDDED_PAGE = /embed|widget/i;
const OPEN_TO_OTHER_SITES = /AllowAnonymous|EnableCors|\[FromBody\]/;
const USER_INTERFACE = /(?:^|\/)(?:components|hooks)\/.*\.[jt]sx?$/;
const PROBE_FILE = /health[-_]?check[^/]*$/i;
/** How much of a long function is read on each side of the match. */
const MAX_REACH = 4000;
const SHORT_FUNCTION = 400;
/** A hasher that is only made here, and fed in a later statement. */
const AWAITS_DATA = /=\s*(?:new )?[\w.:]+(?:\((?:['"][\w-]+['"])?\))?;?$/;

function textAround(file: SourceFile, node: Node, scope: Node): string {
  return file.text.slice(
    Math.max(scope.start, node.start - MAX_REACH),
    Math.min(scope.end, node.end + MAX_REACH),
  );
}

/** Where a digest's purpose shows: a short function as a whole, else its head and the digest's own statement. */
function codeAboutDigest(file: SourceFile, node: Node): string {
  const definition = enclosing(node, 'function');
  // An arrow function has its name from the statement around it.
  const scope = definition ? statementOf(definition) : file.root;
  const statement = textAround(file, node, statementOf(node));
  if (scope.end - scope.start <= SHORT_FUNCTION || AWAITS_DATA.test(statement))
    return textAround(file, node, scope);
  return `${definition ? file.text.slice(scope.start, part(definition, 2).start).slice(-SHORT_FUNCTION) : ''} ${statement}`;
}

function functionNameAround(node: Node): string {
  const definition = enclosing(node, 'function');
  return definition ? part(definition, 0).text : '';
}

function showsSecurityUse(file: SourceFile, node: Node): boolean {
  if (LOOKUP_KEY.test(functionNameAround(node))) return false;
  const owner = part(enclosing(node, 'class') ?? node, 0);
  const code = codeAboutDigest(file, node);
  const fileName = file.path.slice(file.path.lastIndexOf('/') + 1);
  return [code, owner.text, fileName].some((text) => SECURITY_WORD.test(text));
}

function showsOtherAuthentication(file: SourceFile, node: Node): boolean {
  const scope =
    enclosing(node, 'function') ?? (file.language === 'ruby' ? enclosing(node, 'class') : undefined);
  return scope !== undefined && WITHOUT_COOKIES.test(textAround(file, node, scope));
}

/** An ASP.NET action that only reads, takes JSON, or is meant to be called by anyone. */
function needsNoAntiforgery(file: SourceFile, node: Node): boolean {
  const action = file.language === 'csharp' ? enclosing(node, 'function') : undefined;
  const head = action ? file.text.slice(action.start, part(action, 2).start) : '';
  const onlyReads = /HttpGet| Get[A-Z]\w*\(/.test(head) && !/Http(?:Post|Put|Patch|Delete)/.test(head);
  return onlyReads || OPEN_TO_OTHER_SITES.test(head);
}

function onlyPeeksAtToken(file: SourceFile, node: Node): boolean {
  const name = functionNameAround(node);
  return (
    (ONLY_PEEKS.test(name) && !VOUCHES.test(name)) ||
    /unverified/i.test(textAround(file, node, statementOf(node)))
  );
}

/** Why a match of a search rule is more likely harmless than not, if it is. */
export function doubtAboutUse(file: SourceFile, node: Node, cwes: string[]): string | undefined {
  const isHash = cwes.includes('CWE-328');
  if ((isHash || cwes.includes('CWE-327')) && PRESCRIBING_PROTOCOL.test(file.path))
    return 'The file is named for a protocol that prescribes this algorithm.';
  if (isHash && HASH_NEEDS_PURPOSE.has(file.language) && !showsSecurityUse(file, node))
    return 'Nothing near the digest shows that it protects anything.';
  if (cwes.includes('CWE-352') && showsOtherAuthentication(file, node))
    return 'Callers seem to present a key, a signature or nothing here, not a cookie.';
  if (cwes.includes('CWE-352') && needsNoAntiforgery(file, node))
    return 'The action only reads, takes JSON, or is open to other sites by design.';
  if (cwes.includes('CWE-347') && onlyPeeksAtToken(file, node))
    return 'Names show that the claims are known to be unchecked, or only looked at.';
  if (cwes.includes('CWE-201') && EMBEDDED_PAGE.test(file.path))
    return 'A page that is made to be embedded cannot know the origin around it.';
  if (
    cwes.includes('CWE-338') &&
    USER_INTERFACE.test(file.path) &&
    /token/i.test(textAround(file, node, statementOf(node)))
  )
    return 'A token that a user interface makes up for itself usually only tells its requests apart.';
  if (cwes.includes('CWE-295') && PROBE_FILE.test(file.path))
    return 'A health check usually calls its own server, whose certificate is for another name.';
  return undefined;
}
