import { kindOf } from './file-kind.js';
import { type Candidate, MAX_CANDIDATES } from './find/candidate.js';
import { secretSearch } from './find/search.js';
import { isRandom } from './grade/randomness.js';

/** Each value is looked for in the whole text, so their number is bounded. */
const MAX_REPEATED_VALUES = 200;
const MIN_REPEATED_LENGTH = 6;
const STRING_OF_ONE_WORD = /(?<=["'`])[\w+/=!@#$%^&*~-]{16,4096}(?=["'`])/g;

/** Where values that were recognized in one place stand again, perhaps under a name that says nothing. */
function* repeats(text: string, candidates: Candidate[]): Generator<[number, number]> {
  const reported = candidates.filter(({ grade }) => grade !== 'quiet');
  const values = new Set(reported.flatMap(({ value, start, end }) => [value, text.slice(start, end)]));
  const long = [...values].filter((value) => value.length >= MIN_REPEATED_LENGTH);
  for (const value of long.slice(0, MAX_REPEATED_VALUES)) {
    for (let at = text.indexOf(value); at !== -1; at = text.indexOf(value, at + value.length))
      yield [at, at + value.length];
  }
}

/** A random string is masked under any name, or none: another file may show it to be a secret. */
function* randomStrings(text: string): Generator<[number, number]> {
  for (const { 0: value, index } of text.matchAll(STRING_OF_ONE_WORD)) {
    if (/\d/.test(value) && isRandom(value)) yield [index, index + value.length];
  }
}

function starred(text: string): string {
  return text.replace(/[^\r\n]/g, '*');
}

/** Masks what would be reported at any confidence, and also what was judged to be a placeholder or a sample. */
export async function mask(path: string, text: string): Promise<string> {
  const search = await secretSearch();
  // One byte for each character keeps the offsets. Carriage returns would end up inside values.
  const narrow = text.replace(/[\u0100-\uffff]/g, '\xff').replaceAll('\r', ' ');
  const kind = { ...kindOf(path), role: 'product' as const };
  const candidates = search.candidates(Buffer.from(narrow, 'latin1'), kind, 'mask');
  if (candidates.length >= MAX_CANDIDATES) return starred(text);
  const spans = candidates.map(({ start, end }): [number, number] => [start, end]);
  let [masked, done] = ['', 0];
  for (const [start, end] of [...spans, ...repeats(narrow, candidates), ...randomStrings(narrow)].sort(
    ([a], [b]) => a - b,
  )) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    masked += text.slice(done, from) + starred(text.slice(from, end));
    done = end;
  }
  return masked + text.slice(done);
}
