import { posix } from 'node:path';
import { codeOf, type Node, part, type SourceFile } from '../syntax/node.js';
import { wordsOf } from './check-names.js';
import { outcomesAround } from './conditions.js';
import { enclosing, statementOf } from './site.js';
import { functionNameAround, headOf, textAround } from './steps.js';

const WITHOUT_COOKIES =
  /stateless|bearer|jwt|webhook|hmac|signature|api[_-]?key|addFilter\w*\(\w*token|params\[:(?:secret|key|\w*token)\]|skip_before_action :(?:authenticate|require_login)|any(?:Request|Exchange)\(\)\s*\.permitAll/i;
const ONLY_PEEKS = /^(?:is|has)(?:_|[A-Z])\w*(?:[Tt]oken|[Jj]wt)$|[Pp]eek|[Ii]ssuer|[Ee]xpir|[Uu]nverified/;
const VOUCHES = /valid|auth|admin|verified(?<!unverified)/i;
const EMBEDDED_PAGE = /embed|widget/i;
const OPEN_TO_OTHER_SITES = /AllowAnonymous|EnableCors|\[FromBody\]/;
const PROBE_FILE = /health[-_]?check[^/]*$/i;
const SETTING_CWES = ['CWE-295', 'CWE-297', 'CWE-319', 'CWE-322', 'CWE-489', 'CWE-614', 'CWE-644', 'CWE-942'];
const ASKS_FOR_IT = /\b(?:debug|dev|development|localhost|insecure|unsafe|self signed|skip|ignore|bypass)\b/;
const ASKS_AGAINST = /\b(?:prod|production|verify|strict|validate)\b/;
const USES_SESSION =
  /login_?required|permission_required|staff_member|request\.user|current_user|g\.user|session|cookies|request\.(?:form|post|body)/i;
const RAILS_SESSION = /current_user|@user\b|session\[|cookies/;
const RAILS_OPEN = /skip_before_action :(?:authori[sz]e|authenticate|\w*login)/;
const OWN_AUTHENTICATION = /^\s*@[\w.]*(?:_auth\b|token|key|sign)/im;
const CREDENTIAL_COOKIE = /sess|token|auth|jwt|sid\b|login|remember|user|secret/i;
const PLAIN_COOKIE = /['"][\w.-]*(?:[cx]srf[\w-]*|state|method|redirect|callback|cb|locale|lang|theme)['"]/i;
const PLAIN_PURPOSE = /[cx]srf_?cookie|set_?(?:language|locale|culture|theme)/i;
const ROUND_TRIP = /\.Serialize\([^]*\.Deserialize\(/;
const SETS_FLAG = /(?:secure|http_?only)\W{1,4}false/i;
const OWN_DOCUMENT = /getResource(?:AsStream)?\(|ClassPathResource/;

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
  const name = functionNameAround(file, node);
  return (
    (ONLY_PEEKS.test(name) && !VOUCHES.test(name)) ||
    /unverified/i.test(textAround(file, node, statementOf(node)))
  );
}

function isVerifiedLater(file: SourceFile, node: Node): boolean {
  const rest = file.text.slice(statementOf(node).end, (enclosing(node, 'function') ?? node).end);
  return /jwt\.(?:verify|decode)\([^,\n]+,\s*(?!nil|None|options|verify|:skip)[\w:.]*(?:key|secret|jwk)/i.test(
    rest,
  );
}

/** A forged request gains nothing where callers prove themselves otherwise, or where no session or form is read. */
function ignoresSession(file: SourceFile, node: Node): boolean {
  if (file.language === 'ruby') return !RAILS_SESSION.test(file.text) && RAILS_OPEN.test(file.text);
  const view = file.language === 'python' ? enclosing(node, 'function') : undefined;
  if (!view) return false;
  const head = headOf(file, view);
  return OWN_AUTHENTICATION.test(head) || !USES_SESSION.test(head + codeOf(file, view));
}

/** Under `if (settings.debug)`, or in the `else` of `if (verify)`. */
function isOptedInto(file: SourceFile, node: Node): boolean {
  return outcomesAround(node).some(({ test, isTrue }) => {
    const code = codeOf(file, test);
    const words = wordsOf(code);
    const holds = isTrue !== /!=|==\s*false/i.test(code);
    return ASKS_FOR_IT.test(words) ? holds : ASKS_AGAINST.test(words) && !holds;
  });
}

/** The name of the file, or of the function or client, says that it is not for production. */
function isForLocalUse(file: SourceFile, node: Node): boolean {
  const words = wordsOf(`${posix.basename(file.path)} ${functionNameAround(file, node)}`);
  return /\b(?:dev|development|ci|local|without verif\w*)\b/.test(words);
}

function setsPlainCookie(file: SourceFile, node: Node): boolean {
  const statement = textAround(file, node, statementOf(node));
  if (PLAIN_COOKIE.test(statement) || PLAIN_PURPOSE.test(`${statement} ${functionNameAround(file, node)}`))
    return true;
  // The rules of the other languages go by the cookie's name themselves.
  const method = file.language === 'java' && !SETS_FLAG.test(statement) && enclosing(node, 'function');
  const creation = method ? /new (?:\w+\.)*Cookie\(.*/.exec(codeOf(file, method))?.[0] : undefined;
  return creation !== undefined && !CREDENTIAL_COOKIE.test(`${creation} ${statement}`);
}

function isForAdministrators({ path, text }: SourceFile): boolean {
  return /(?:^|\/)admin\//.test(path) || /^\s*before_action :\w*admin\w*[!?]?$/m.test(text);
}

function doubtAboutSetting(file: SourceFile, node: Node, cwes: string[]): string | undefined {
  const scope = enclosing(node, 'function') ?? statementOf(node);
  if (
    SETTING_CWES.some((cwe) => cwes.includes(cwe)) &&
    (isOptedInto(file, node) || isForLocalUse(file, node))
  )
    return 'This runs only in development, or where a setting asks for it.';
  if ((cwes.includes('CWE-614') || cwes.includes('CWE-1004')) && setsPlainCookie(file, node))
    return 'The cookie does not seem to hold a credential.';
  if (cwes.includes('CWE-732') && /["']unix["']|socket/i.test(textAround(file, node, scope)))
    return 'The file seems to be a socket, which has to be writable to be used.';
  if (cwes.includes('CWE-611') && OWN_DOCUMENT.test(textAround(file, node, scope)))
    return 'The document seems to be a resource that ships with the program.';
  if (cwes.includes('CWE-502') && ROUND_TRIP.test(textAround(file, node, scope)))
    return 'The function reads back what it has just written, as a way to copy it.';
  if (cwes.includes('CWE-295') && /requestCert\W+false/.test(textAround(file, node, statementOf(node))))
    return 'These are the options of a server that asks for no certificate.';
  if (cwes.includes('CWE-915') && isForAdministrators(file))
    return 'Only administrators seem to get here, and they may set any field.';
  return undefined;
}

/** Why a call or a setting is more likely harmless than not, if it is. */
export function doubtAboutUse(file: SourceFile, node: Node, cwes: string[]): string | undefined {
  if (cwes.includes('CWE-352') && showsOtherAuthentication(file, node))
    return 'Callers seem to present a key, a signature or nothing here, not a cookie.';
  if (cwes.includes('CWE-352') && needsNoAntiforgery(file, node))
    return 'The action only reads, takes JSON, or is open to other sites by design.';
  if (cwes.includes('CWE-352') && ignoresSession(file, node))
    return "Nothing shows that the view goes by the visitor's cookies.";
  if (cwes.includes('CWE-347') && onlyPeeksAtToken(file, node))
    return 'Names show that the claims are known to be unchecked, or only looked at.';
  if (cwes.includes('CWE-347') && isVerifiedLater(file, node))
    return 'The token is read in order to find its key, and seems to be verified afterwards.';
  if (cwes.includes('CWE-201') && EMBEDDED_PAGE.test(file.path))
    return 'A page that is made to be embedded cannot know the origin around it.';
  if (cwes.includes('CWE-295') && PROBE_FILE.test(file.path))
    return 'A health check usually calls its own server, whose certificate is for another name.';
  return doubtAboutSetting(file, node, cwes);
}
