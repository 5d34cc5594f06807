/** Words of a pattern that a match need not spell: keywords with other spellings, evident types, implicit imports. */
const OPTIONAL_WORDS = new Set(
  `and as async await begin catch class const def default do else elif elsif end except fn for foreach from func function
  if import in is lambda let mut new not of or pass require return self static then this unless until use using var void
  while true false True False nil null None undefined _
  any bool boolean Boolean byte char dict double float float64 int int64 Integer Long Double Float list long number Number object Object
  str string String Array Hash i32 i64 f64 u8 usize Vec
  java lang builtins std core node Kernel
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
