import { lineBefore, matchAt, type Source } from './candidate.js';

/** A literal, and the name that it is given to. */
export interface Assignment {
  name: string;
  nameStart: number;
  value: string;
  start: number;
}

type Literal = Pick<Assignment, 'value' | 'start'>;

const MAX_NAME = 100;
const QUOTE = String.raw`\\{0,3}["'${'`'}]`;
const GAP = String.raw`[ \t]{0,60}`;
const BREAK = String.raw`${GAP}(?:\n${GAP})?`;
const TYPE = String.raw`(?:\??:${GAP}[&\w][\w.<>[\]?|&' ]{0,30}?| {1,20}(?:string|As String)|\[\d{0,4}\]| \{ get;[ a-z;]{0,16}\})`;
const CLOSE = String.raw`(?:${QUOTE})?\]?`;
/** `b"…"`, `[]byte("…")`, `SecretStr("…")` and the like only change the literal's type. */
const WRAPPER = String.raw`(?:(?:\[\]byte|(?:new )?(?:String|Secret\w{0,8})(?:::(?:from|new))?|Buffer\.from|Some|(?:aws|ptr|pointer|to)\.\w{1,9}|Encoding\.\w{1,8}\.GetBytes)\()?(?:[bru@LN]|br)?`;

/** What may stand between the end of a name and its quoted value. */
const BEFORE_QUOTED = new RegExp(
  `(?:${[
    String.raw`${CLOSE}${TYPE}?${GAP}(?:[:?]?=|=>|:|<-|\|\|=|\?\?=|[=!]==?)${BREAK}`,
    // A fallback for a variable of the environment.
    String.raw`${CLOSE}\)?${GAP}(?:\|\||\?\?|\?:|or |\{(?= ))${BREAK}`,
    // A setter or a comparison.
    String.raw`(?:\.(?:equals|Equals))?\(${GAP}`,
    // A pair of arguments.
    String.raw`${QUOTE},${BREAK}(?:default=)?`,
    // `#define`, SQL, Gradle and flags.
    String.raw`[ \t]{1,40}`,
  ].join('|')})${WRAPPER}(?=${QUOTE})`,
  'y',
);
/** The name is itself a value, and the secret is in the field after it. */
const BEFORE_PAIRED = new RegExp(
  [
    String.raw`(?:${QUOTE})?,?${BREAK}(?:${QUOTE})?(?:[Pp]arameter)?[Vv]alue(?:${QUOTE})?${GAP}[:=]${GAP}`,
    String.raw`" \{(?:\s{1,20}(?:type|description|sensitive|nullable) [^\n]{1,200}\n){0,4}\s{1,20}default${GAP}=${GAP}`,
    String.raw`"?:${GAP}\{?${BREAK}"?(?:value|[Dd]efault(?:Value)?)"?:${GAP}`,
  ].join('|'),
  'y',
);
const BEFORE_ELEMENT =
  /(?:<\/(?:name|key|param-name)>\s{0,80}<(?:value|string|param-value)|"?)>\s{0,80}(?:<!\[CDATA\[)?/y;
const ELEMENT_TEXT = /[^<\s]{1,2048}?(?=(?:\]\]>)?\s{0,80}<\/)/y;
const BEFORE_BARE = /["']?[ \t]{0,60}(?:[:?]?=|:-?)[ \t]{0,60}(?:[|>][+-]?\n[ \t]{1,60})?/y;
const SPACES = /[ \t]{1,40}/y;
const TAKES_SPACED_VALUE = /^[ \t]*(?:ENV |ARG |setx? |setenv )$|(?:^|[\s"'])--?$/;

const QUOTED =
  /"((?:[^"\\\n]|\\.){1,2048})"|'((?:[^'\\\n]|\\.){1,2048})'|`([^`\n]{1,2048})`|\\{1,3}"([^"\\\n]{1,2048})\\{1,3}"/y;
const JOINED_TO_EXPRESSION = /[ \t]{0,4}(?:\+|\.\.? ?\$|%[ (]|\.(?:format|join|concat|repeat)\(|\* ?\d)/y;
const WHOLE_WORD = /[^\s"'`]{1,2048}(?=[ \t]{0,60}(?:\n|$|\\\n)|[ \t]{1,60}(?:#|; |\/\/))/y;
const WORD_IN_LINE = /[^\s"'`&;,<>\\)|]{1,2048}/y;
const STARTS_SETTING = /^[ \t]*(?:[#;-][ \t]*){0,2}(?:export |ENV |ARG |set |\/\/[^\s]*:)?["']?$/;
const FALLBACK = /^(\$\{[\w.-]{1,80}:[-=]?)([^${}]+)\}$/;

function isNameCharacter(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 45;
}

function quotedAt(text: string, at: number): Literal | undefined {
  const match = matchAt(QUOTED, text, at);
  if (!match || matchAt(JOINED_TO_EXPRESSION, text, at + match[0].length)) return undefined;
  const value = match[1] ?? match[2] ?? match[3] ?? match[4] ?? '';
  return { value, start: at + (match[0].length - value.length) / 2 };
}

function wordAt(pattern: RegExp, text: string, at: number): Literal | undefined {
  const value = matchAt(pattern, text, at)?.[0];
  return value === undefined ? undefined : { value, start: at };
}

function after(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A lone word after a name is a value only as an argument of a setter, or as a call's last argument. */
function isPlausibleQuoted(text: string, nameStart: number, nameEnd: number, literal: Literal): boolean {
  if (text[nameEnd] === '(')
    return /^(?:set|with|use|add)|^pass(?:word|wd)$/i.test(text.slice(nameStart, nameEnd));
  const isInQuotes = /["'`]/.test(text[nameEnd] ?? '');
  if (!isInQuotes || text[nameEnd + 1] !== ',') return true;
  const before = lineBefore(text, nameStart, MAX_NAME);
  return /[({]\s?["'`][\w.:-]*$|["']--?$/.test(before) && !literal.value.startsWith('-');
}

function bareLiteral({ text, kind }: Source, nameStart: number, nameEnd: number): Literal | undefined {
  const start = after(BEFORE_BARE, text, nameEnd);
  // In code, only `NAME=value` inside a string or a comment is a setting.
  const isTight = start === nameEnd + 1 && text[nameEnd] === '=';
  if (start === undefined) {
    const spaced =
      kind.syntax === 'config' || text[nameStart - 1] === '-' ? after(SPACES, text, nameEnd) : undefined;
    if (spaced === undefined || !TAKES_SPACED_VALUE.test(lineBefore(text, nameStart, 20))) return undefined;
    return wordAt(WORD_IN_LINE, text, spaced);
  }
  if (kind.syntax === 'code' && !isTight) return undefined;
  const before = lineBefore(text, nameStart, MAX_NAME).replace(/[\w.-]+$/, '');
  if (before.endsWith('${')) return wordAt(/[^\s${}"']{1,200}(?=\})/y, text, start);
  if (kind.syntax === 'code')
    return /(?:["'`?&;]|\\n|-[De] ?|(?:#|\/\/) ?)$/.test(before + text.slice(nameStart, nameStart)) ||
      text[nameStart - 1] === '-'
      ? wordAt(WORD_IN_LINE, text, start)
      : undefined;
  const whole = STARTS_SETTING.test(before) && !/["']$/.test(before) && wordAt(WHOLE_WORD, text, start);
  if (whole) return whole;
  if (isTight) return wordAt(WORD_IN_LINE, text, start);
  return /[{,] ?$/.test(before)
    ? wordAt(/[^\s"',{}]{1,200}(?= ?[,}])/y, text, start)
    : wordAt(WHOLE_WORD, text, start);
}

function literalAfter(source: Source, nameStart: number, nameEnd: number): Literal | undefined {
  const { text } = source;
  const paired = after(BEFORE_PAIRED, text, nameEnd);
  if (paired !== undefined)
    return (
      quotedAt(text, paired) ??
      (source.kind.syntax === 'config' ? wordAt(WHOLE_WORD, text, paired) : undefined)
    );
  const quote = after(BEFORE_QUOTED, text, nameEnd);
  if (quote !== undefined) {
    const literal = quotedAt(text, quote);
    // A quoted key on the next line starts a nested mapping.
    const isKey = literal && text[literal.start + literal.value.length + 1] === ':';
    return literal && !isKey && isPlausibleQuoted(text, nameStart, nameEnd, literal) ? literal : undefined;
  }
  const element = after(BEFORE_ELEMENT, text, nameEnd);
  return element === undefined
    ? bareLiteral(source, nameStart, nameEnd)
    : wordAt(ELEMENT_TEXT, text, element);
}

/** The bounds of the name that holds an offset, without leading dashes. Undefined if it is too long for a name. */
export function nameAround(text: string, at: number): [number, number] | undefined {
  let [start, end] = [at, at];
  while (end - at < MAX_NAME && isNameCharacter(text.charCodeAt(end))) end += 1;
  while (end - start < MAX_NAME && isNameCharacter(text.charCodeAt(start - 1))) start -= 1;
  if (end - start >= MAX_NAME) return undefined;
  if (text[start - 1] === '\\') start += 1;
  while (text[start] === '-') start += 1;
  return [start, end];
}

/** The literal given to a name, in the syntax of any common language or configuration format. */
export function assignmentTo(source: Source, nameStart: number, nameEnd: number): Assignment | undefined {
  const literal = literalAfter(source, nameStart, nameEnd);
  if (!literal) return undefined;
  const [, reference = '', fallback = literal.value] = FALLBACK.exec(literal.value) ?? [];
  const name = source.text.slice(nameStart, nameEnd);
  return { name, nameStart, value: fallback, start: literal.start + reference.length };
}
