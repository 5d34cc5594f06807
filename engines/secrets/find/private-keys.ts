import { isFiller, isRandom } from '../grade/randomness.js';
import { type Candidate, type Finder, type Grade, matchAt, type Source, textBefore } from './candidate.js';

/** Room for a 16,384-bit RSA key, or a PGP key with subkeys, in source code. */
const MAX_BODY = 32_768;
/** An Ed25519 key in PKCS #8. */
const MIN_BODY = 64;
const MAX_SERVICE_ACCOUNT_FIELDS = 600;

const HEADER = /(?<=BEGIN ((?:[A-Z0-9]{2,12} ){0,2}))PRIVATE KEY( BLOCK)? ?-{4,5}/y;
const PUTTY = /Private-Lines: \d{1,3}/y;
const LINE_ESCAPE = /\\{1,4}[nrt]|&#(?:x[AD]|1[03]);|%0[AD]|<br ?\/?>/gi;
const DIGIT_ESCAPE = /\\{1,2}(?:u00(2[bf]|3d)|\/)/gi;
const ARMOR_FIELD =
  /(?:Proc-Type|DEK-Info|Version|Comment|Charset): ?[^\n"']{0,120}?(?=[\n"']| [A-Za-z0-9+/]{60})/g;
/** Longer than the quotes, operators and `.append(` between two lines of a key. */
const MAX_LINE_GAP = 120;
/** The key is assigned to a name that calls it a stand-in. */
const MADE_UP_NAME =
  /(?:(?<![A-Za-z])(?:fake|dummy|mock|FAKE|DUMMY|MOCK)|Fake|Dummy|Mock)\w{0,60}["']?(?:: ?[&\w' ]{1,20})? ?:?[=:]\s{0,20}[@#r"'`|\s]{0,24}-{3,5} ?BEGIN [A-Z ]{0,20}$/;
const ELISION = /\.\.\.|\xe2\x80\xa6|\*\*\*|\b(?:snip|redacted|truncated)\b/i;

/** The lines of base64 in a text, whatever quotes, escapes and operators stand between them. */
function bodyOf(written: string): string {
  const text = written
    .replace(LINE_ESCAPE, '\n')
    .replace(DIGIT_ESCAPE, (_, code?: string) => (code ? String.fromCharCode(parseInt(code, 16)) : '/'))
    .replace(ARMOR_FIELD, '');
  let [body, end] = ['', 0];
  for (const { 0: run, index } of text.matchAll(/[A-Za-z0-9+/]+={0,2}/g)) {
    if (index - end > MAX_LINE_GAP) break;
    const isLine = run.length >= 40 || (run.length >= 16 && isRandom(run));
    const isTail = body !== '' && run.length % 4 === 0 && /^[\s"'`+,.\\#*]+$/.test(text.slice(end, index));
    if (!isLine && !isTail) continue;
    body += run;
    end = index + run.length;
    if (run.endsWith('=')) break;
  }
  return body;
}

/** How many bytes the outer DER sequence says that it has. */
function derLength(key: Buffer): number | undefined {
  const [tag, first = 0] = key;
  if (tag !== 0x30 || first > 0x82 || first === 0x80) return undefined;
  return first < 0x80 ? first + 2 : key.readUIntBE(2, first - 0x80) + 2 + first - 0x80;
}

function gradeBody(body: string, written: string): Grade {
  if (body.length < MIN_BODY || isFiller(body)) return 'quiet';
  const key = Buffer.from(body, 'base64');
  if (derLength(key) === key.length) return 'high';
  if (ELISION.test(written)) return 'quiet';
  return body.length < 2 * MIN_BODY ? 'low' : 'medium';
}

function isEncryptedOpenSsh(body: string): boolean {
  const head = Buffer.from(body.slice(0, 48), 'base64').toString('latin1');
  return head.startsWith('openssh-key-v1') && !head.includes('none');
}

function ruleOf(label: string, body: string, { text }: Source, start: number, end: number): string {
  const isEncrypted = label.includes('ENCRYPTED') || text.slice(start, start + 200).includes('4,ENCRYPTED');
  if (isEncrypted || isEncryptedOpenSsh(body)) return 'private-key-encrypted';
  if (label.includes('PGP')) return 'private-key-pgp';
  if (label.includes('OPENSSH')) return 'private-key-openssh';
  const around = textBefore(text, start, MAX_SERVICE_ACCOUNT_FIELDS) + text.slice(end, end + 200);
  const isGoogle = around.includes('private_key_id') || around.includes('.gserviceaccount.com');
  return isGoogle ? 'gcp-service-account-key' : 'private-key';
}

/** Each search stops at the next header, so no text is read twice. */
function bodyText(text: string, start: number, terminator: RegExp): string {
  const rest = text.slice(start, start + MAX_BODY);
  const end = rest.search(terminator);
  return end === -1 ? rest : rest.slice(0, end);
}

/** Without its last line, a key ends where its base64 does. */
function spanLength(written: string, body: string): number {
  const tail = written.lastIndexOf(body.slice(-4));
  return tail === -1 ? written.length : tail + 4;
}

function findArmored(source: Source, at: number, found: Candidate[]): void {
  const header = matchAt(HEADER, source.text, at);
  if (!header) return;
  const start = at + header[0].length;
  const written = bodyText(source.text, start, /-{3} ?(?:END|BEGIN) |PRIVATE KEY/);
  const body = bodyOf(written);
  // With no last line, only the first bytes of DER, OpenSSH or PGP tell a key from whatever follows a header.
  const isClosed = /^-{3,5} ?END /.test(
    source.text.slice(start + written.length, start + written.length + 10),
  );
  if (body === '' || !(isClosed || /^(?:M|b3Bl|[lx][A-Z])/.test(body))) return;
  const end = start + spanLength(written, body);
  const rule = ruleOf(header[1] ?? '', body, source, start, end);
  const grade = gradeBody(body, written);
  const isMadeUp = grade !== 'quiet' && MADE_UP_NAME.test(textBefore(source.text, at, 160));
  found.push({ rule, start, end, value: body, grade: isMadeUp ? 'low' : grade });
}

function findPutty({ text }: Source, at: number, found: Candidate[]): void {
  const header = matchAt(PUTTY, text, at);
  if (!header) return;
  const start = at + header[0].length;
  const written = bodyText(text, start, /Private-(?:MAC|Hash|Lines)/);
  const body = bodyOf(written);
  if (body.length < 40 || isFiller(body)) return;
  const isEncrypted = textBefore(text, at, 2000).includes('Encryption: aes');
  const rule = isEncrypted ? 'private-key-encrypted' : 'private-key-putty';
  found.push({ rule, start, end: start + spanLength(written, body), value: body, grade: 'high' });
}

export const PRIVATE_KEY_FINDERS: Finder[] = [
  { keywords: ['private key'], find: findArmored },
  { keywords: ['private-lines:'], find: findPutty },
];
