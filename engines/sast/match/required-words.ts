import { regexTokens } from '../reading/regex.js';

/** A lower-case part of a word that the text must hold, or a combination of such. */
export type WordNeed = string | { op: 'all' | 'any'; needs: WordNeed[] };

const NOTHING: WordNeed = { op: 'all', needs: [] };

/** Words of a pattern that a match need not spell: keywords with other spellings, evident types, implicit imports. */
const OPTIONAL_WORDS = new Set(
  `and as async await begin catch class const def default do else elif elsif end except fn for foreach from func function
  if import in is lambda let mut new not of or pass require return self static then this unless until use using var void
  while true false True False nil null None undefined _
  any bool boolean Boolean byte char dict double float float64 int int64 Integer list long number Number object Object
  str string String Array Hash i32 i64 f64 u8 usize Vec
  java lang builtins std core node Kernel global globalThis window
  System IO Linq Net Http Json Collections Generic Threading Tasks Microsoft AspNetCore Extensions`.split(
    /\s+/,
  ),
);

/** Strings, comments, regular expression literals and symbols come first, so that their words are passed over. */
const PATTERN_TOKEN =
  /\w*"""[^]*?"""|\w*'''[^]*?'''|\w*"(?:\\.|[^"\\])*"|\w*'(?:\\.|[^'\\])*'|`[^`]*`|\/\/.*|\/\*[^]*?\*\/|\/.*\/\w*|#(?!\[).*|%[a-zA-Z][({[].*|\$(?:\.\.\.)?\w*|\w+/g;
const IMPORTED_MODULE = /\b(?:require|from|import)\s*\(?\s*["']([\w@./:-]+)["']/g;

/** The identifiers that any file with a match of the pattern holds. Strings may be computed, so they do not count. */
export function patternWords(source: string): string[] {
  const modules = [...source.matchAll(IMPORTED_MODULE)].flatMap((hit) => hit[1]?.match(/\w+/g) ?? []);
  const tokens = [...(source.match(PATTERN_TOKEN) ?? []), ...modules];
  const words = tokens.filter((token) => /^[A-Za-z_]\w*$/.test(token) && !OPTIONAL_WORDS.has(token));
  // Long words are rare, so they settle the question soonest.
  return [...new Set(words)].sort((a, b) => b.length - a.length);
}

const MIN_PART_LENGTH = 3;
const MAX_GROUP_DEPTH = 20;
/** Syntax whose letters are not text to match. */
const OPAQUE = /\\[xpPuQkgcN0]|\(\?[a-z]*[x#(|]/;

function isOptional(tokens: string[]): boolean {
  return tokens[0] === '?' || tokens[0] === '*' || (tokens[0] === '{' && !/[1-9]/.test(tokens[1] ?? ''));
}

function skipThrough(tokens: string[], closers: string): string | undefined {
  let token = tokens.shift();
  while (token !== undefined && !closers.includes(token)) token = tokens.shift();
  return token;
}

function groupNeed(tokens: string[], depth: number): WordNeed {
  const opening = tokens.slice(0, 3).join('');
  const isLookaround = /^\?<?[=!]/.test(opening);
  if (tokens[0] === '?' && !isLookaround && skipThrough(tokens, ':>)') === ')') return NOTHING;
  const need = alternativesNeed(tokens, depth + 1);
  return isLookaround || isOptional(tokens) ? NOTHING : need;
}

/** Consumes tokens up to and including the `)` that closes the current group. */
function alternativesNeed(tokens: string[], depth: number): WordNeed {
  if (depth > MAX_GROUP_DEPTH) throw new RangeError('too many nested groups');
  const branches: WordNeed[] = [];
  let needs: WordNeed[] = [];
  let run = '';
  for (;;) {
    const token = tokens.shift() ?? ')';
    // A word of the vocabulary never starts with a digit.
    if ((run === '' ? /^[A-Za-z_]$/ : /^\w$/).test(token) && !isOptional(tokens)) {
      run += token.toLowerCase();
      continue;
    }
    if (run.length >= MIN_PART_LENGTH) needs.push(run);
    run = '';
    if (token === '{' && /^[\d,]+\}/.test(tokens.slice(0, 12).join(''))) skipThrough(tokens, '}');
    if (token === '(') needs.push(groupNeed(tokens, depth));
    if (token !== '|' && token !== ')') continue;
    branches.push({ op: 'all', needs });
    needs = [];
    if (token === ')') return { op: 'any', needs: branches };
  }
}

/** What any text with a match of the regular expression holds. */
export function regexNeed(source: string): WordNeed {
  if (OPAQUE.test(source)) return NOTHING;
  try {
    return alternativesNeed(regexTokens(source), 0);
  } catch (error) {
    if (error instanceof RangeError) return NOTHING;
    throw error;
  }
}
