/** For each letter, those that often follow it in English words and in identifiers. */
const FOLLOWERS: Record<string, string> = {
  a: 'bcdfgiklmnprstuvwxyz',
  b: 'aeijlorsuy',
  c: 'acehiklortuy',
  d: 'abdegilmorsuy',
  e: 'abcdefgilmnopqrstvwxy',
  f: 'aefilortuy',
  g: 'aeghilnorsu',
  h: 'aeiortu',
  i: 'abcdefgklmnoprstvxz',
  j: 'aeosu',
  k: 'aeinsu',
  l: 'adefilopstuy',
  m: 'abeilmopsuy',
  n: 'acdefgiklnopstuvy',
  o: 'abcdfgiklmnoprstuvwxy',
  p: 'adehiloprstuy',
  q: 'lu',
  r: 'abcdefgiklmnorstuvy',
  s: 'acehiklmopqstuwy',
  t: 'acehilmoprstuwy',
  u: 'abcdefgilmnprst',
  v: 'aeio',
  w: 'aehinors',
  x: 'aceipt',
  y: 'eimnopst',
  z: 'aeio',
};
const MIN_MONOTONE_RUN = 4;

function isWord(letters: string): boolean {
  const word = letters.toLowerCase();
  if (!/[aeiouy]/.test(word)) return false;
  let oddPairs = 0;
  for (let at = 1; at < word.length; at += 1) {
    if (!FOLLOWERS[word.charAt(at - 1)]?.includes(word.charAt(at))) oddPairs += 1;
  }
  return oddPairs <= Math.floor(word.length / 6);
}

/** The share of the letters and digits that lie in pronounceable words. */
export function wordShare(value: string): number {
  const words = value.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])/g)?.filter(isWord) ?? [];
  return words.join('').length / Math.max(1, value.replace(/[^A-Za-z0-9]/g, '').length);
}

/** The share of the characters that lie in runs with one of the given steps: 0 for `xxxx`, 1 for `abcd`. */
function runShare(value: string, steps: number[]): number {
  const folded = value.toLowerCase();
  let [covered, run] = [0, 1];
  for (let at = 1; at <= folded.length; at += 1) {
    if (steps.includes(folded.charCodeAt(at) - folded.charCodeAt(at - 1))) run += 1;
    else {
      if (run >= MIN_MONOTONE_RUN) covered += run;
      run = 1;
    }
  }
  return covered / Math.max(1, value.length);
}

function repeatsItself(value: string): boolean {
  const pieces = new Set<string>();
  const count = Math.min(value.length - 3, 200);
  for (let at = 0; at < count; at += 1) pieces.add(value.slice(at, at + 4));
  return pieces.size < count * 0.55;
}

/** Mostly one character, or one short piece, over and over. */
export function isFiller(value: string): boolean {
  return runShare(value, [0]) >= 0.5 || repeatsItself(value);
}

/** Mostly runs such as `abcdef`, `123456` and `a1b2c3`, as people type when they make a value up. */
export function isSequence(value: string): boolean {
  return (
    runShare(value, [0, 1]) >= 0.5 ||
    /0123456789|1234567890|a1b2c3d4|1a2b3c4d|qwertyui|asdfghjk|deadbeef|abc123def/i.test(value)
  );
}

/** Random text spells a few short words by chance, but it also changes between cases and digits very often. */
function isMadeOfWords(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const scraps = pieces.filter((piece) => piece.length <= 2).length;
  if (/[_.-]/.test(value)) return wordShare(value) >= 0.6;
  if (/[A-Za-z]\d+[A-Za-z]+\d+[A-Za-z]/.test(value)) return wordShare(value) >= 0.9;
  return wordShare(value) >= (scraps >= 3 ? 0.8 : 0.6);
}

export function isRandom(value: string): boolean {
  const isVaried = new Set(value).size >= Math.min(8, value.length * 0.6);
  return isVaried && !isMadeOfWords(value) && !isFiller(value) && !isSequence(value);
}
