/** How much of the text a regular expression has to match. */
export type Anchoring = 'none' | 'start' | 'whole';

/** `plain` text is safe anywhere; text with `dotsAndSlashes` can still name any file or host. */
export type Verdict = 'plain' | 'dotsAndSlashes' | undefined;

const DANGEROUS = `'"\`<>;|&$\\(){}\n`;
const TOKEN = /\\p\{\w+\}|\\.|\[\^?(?:\\.|\[:\w+:\]|[^\]\\])*\]|\(\?[:i]\)?|\(\?P?<\w+>|\{\d*,?\d*\}|[^]/g;
const START = new Set(['^', '\\A']);
const END = new Set(['$', '\\z', '\\Z']);
const STRUCTURE = /^(?:[()|*+?^$]|\(\?.*|\{.*\}|\\[AzZb])$/;
const PLAIN_CLASS =
  /\\[dw]|\\p\{(?:L[lu]?|Nd?|Alpha|Alnum|Digit|XDigit)\}|\[:(?:alpha|alnum|x?digit|word):\]/g;

/** The characters besides letters and digits that a token admits; undefined if it is open-ended. */
function symbolsOf(token: string): string | undefined {
  if (token === '.' || token.startsWith('[^')) return undefined;
  const isClass = token.length > 1 && token.startsWith('[');
  const body = (isClass ? token.slice(1, -1) : token).replace(PLAIN_CLASS, '').replace(/\\s/g, ' ');
  if (/\\[a-zA-Z0-9]|\[:/.test(body)) return undefined;
  const rest = body.replace(/[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d/g, '');
  if (isClass && /[^\\]-./.test(rest) && /[^\\\w]-[^\\]|\w-\W/.test(body.slice(0, -1))) return undefined;
  return rest.replace(/\\(.)/g, '$1');
}

function alternativesOf(tokens: string[]): string[][] {
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.startsWith('(') && !token.endsWith(')')) depth += 1;
    if (token === ')') depth -= 1;
    if (token === '|' && depth === 0) alternatives.push([]);
    else if (token !== '(?i)') alternatives.at(-1)?.push(token);
  }
  return alternatives;
}

/** What is known of a text that a regular expression has accepted. In Ruby, `^` and `$` only bound a line. */
export function judgeRegex(source: string, anchoring: Anchoring, anchorsAreLines: boolean): Verdict {
  if (source.length > 500) return undefined;
  const tokens = source.match(TOKEN) ?? [];
  const isAnchor = (anchors: Set<string>, token = ''): boolean =>
    anchors.has(token) && !(anchorsAreLines && token.length === 1);
  const isAnchored = (each: string[]): boolean =>
    anchoring === 'whole' ||
    ((anchoring === 'start' || isAnchor(START, each[0])) && isAnchor(END, each.at(-1)));
  if (tokens.length === 0 || !alternativesOf(tokens).every(isAnchored)) return undefined;
  let admitted = '';
  for (const token of tokens) {
    if (STRUCTURE.test(token)) continue;
    const symbols = symbolsOf(token);
    if (symbols === undefined) return undefined;
    if (token.startsWith('[')) admitted += symbols;
    if (symbols.split('').some((symbol) => DANGEROUS.includes(symbol))) return undefined;
  }
  return admitted.includes('.') && admitted.includes('/') ? 'dotsAndSlashes' : 'plain';
}
