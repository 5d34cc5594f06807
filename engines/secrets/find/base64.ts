import { contentOf } from '../content.js';
import { matchAt } from './candidate.js';

export interface Wrapped {
  start: number;
  end: number;
  bytes: Buffer;
}

/** The shortest tokens have about 18 characters. */
const MIN_RUN = 24;
const LINE_WIDTHS = new Set([60, 64, 76]);
const MAX_PREFIX = 64;
const LINE_BREAK = /(?:\n[ \t]{0,40}|(?:\\r)?\\n|\\\n[ \t]{0,40})(?=[A-Za-z0-9+/]{2})/y;
const LINE_BREAKS = /\\[rn]|[\\\s]/g;
const LAST_LINE = /[A-Za-z0-9+/]{2,76}={0,2}(?![\w:=+/.-])/y;
const [BACKSLASH, EQUALS] = [92, 61];

/** Each digit's value plus one, in both the standard and the URL alphabet. */
const DIGITS = new Uint8Array(256);
for (const last of ['+/', '-_']) {
  const alphabet = `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${last}`;
  for (let value = 0; value < 64; value += 1) DIGITS[alphabet.charCodeAt(value)] = value + 1;
}

function digitAt(bytes: Uint8Array, at: number): number {
  return (DIGITS[bytes[at] ?? 0] ?? 0) - 1;
}

function runEnd(bytes: Uint8Array, from: number): number {
  let end = from;
  while (end < bytes.length && digitAt(bytes, end) >= 0) end += 1;
  return end;
}

/** Looking backwards from where the shortest run would end skips most bytes of ordinary text. */
function nextRun(bytes: Uint8Array, after: number): number {
  const digits = DIGITS;
  let [start, checked] = [after, after];
  while (start + MIN_RUN <= bytes.length) {
    let at = start + MIN_RUN - 1;
    while (at >= checked && digits[bytes[at] ?? 0] !== 0) at -= 1;
    if (at < checked) return start;
    checked = start + MIN_RUN;
    start = at + 1;
  }
  return -1;
}

/** Decodes only the first digits, which rules out nearly all identifiers, hashes and images. */
function startsAsText(bytes: Uint8Array, start: number): boolean {
  let [bits, count, odd] = [0, 0, 0];
  for (let at = start; at < start + MIN_RUN; at += 1) {
    bits = (bits << 6) | digitAt(bytes, at);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    const byte = (bits >> count) & 0xff;
    if (byte > 0 && byte < 32 && byte !== 9 && byte !== 10 && byte !== 13) return false;
    // A few are allowed, for a byte-order mark or an accent.
    if (byte > 126 && (odd += 1) > 3) return false;
  }
  return true;
}

/** The encoded text may follow a path, a prefix such as `key_`, or an escape such as `\n`. */
function textStart(bytes: Uint8Array, start: number, end: number): number | undefined {
  const last = Math.min(end - MIN_RUN, start + MAX_PREFIX);
  for (let at = start; at <= last; at += 1) {
    const mayStart = at === start || digitAt(bytes, at - 1) >= 62 || bytes[at - 2] === BACKSLASH;
    if (mayStart && startsAsText(bytes, at)) return at;
  }
  return undefined;
}

/** Follows a run over the line breaks that `base64`, `openssl` and Ruby put in. */
function wrappedEnd(bytes: Uint8Array, text: string, start: number, firstEnd: number): number {
  const width = firstEnd - start;
  let end = firstEnd;
  for (let length = width; LINE_WIDTHS.has(width) && length === width;) {
    const next = end + (matchAt(LINE_BREAK, text, end)?.[0].length ?? 0);
    if (next === end || !matchAt(LAST_LINE, text, next)) break;
    end = runEnd(bytes, next);
    length = end - next;
  }
  return end;
}

/** The runs of base64 that hold text, decoded. */
export function* wrappedTexts(bytes: Uint8Array, text: string): Generator<Wrapped> {
  for (let from = nextRun(bytes, 0); from !== -1;) {
    let end = runEnd(bytes, from + MIN_RUN);
    const start = textStart(bytes, from, end);
    if (start !== undefined) {
      end = wrappedEnd(bytes, text, start, end);
      const content = contentOf(Buffer.from(text.slice(start, end).replace(LINE_BREAKS, ''), 'base64'));
      for (let padding = 0; padding < 2 && bytes[end] === EQUALS; padding += 1) end += 1;
      if (content) yield { start, end, bytes: content.bytes };
    }
    from = nextRun(bytes, end);
  }
}

/** Undefined unless the value is base64 of one line of printable ASCII. */
export function unwrapLine(value: string): string | undefined {
  if (!/^[A-Za-z0-9+/]+={0,2}$/.test(value) || value.length % 4 === 1) return undefined;
  const line = Buffer.from(value, 'base64')
    .toString('latin1')
    .replace(/\r?\n$/, '');
  return /^[ -~]+$/.test(line) ? line : undefined;
}
