import { lineBefore, matchAt, type Source } from './candidate.js';
import { closesString, type Literal, quotedAt, WHOLE_WORD, WORD_IN_LINE, wordAt } from './literals.js';

export interface Name {
  name: string;
  nameStart: number;
  nameEnd: number;
}

/** A literal, and the name that it is given to. */
export type Assignment = Name & Literal;

/** One way to give a name a literal. */
interface Syntax {
  /** The characters that can directly follow the name. They spare most names every pattern. */
  follows: string;
  /** What stands between the name and the literal. */
  between: RegExp;
  read(source: Source, name: Name, at: number): Literal | undefined;
}

const MAX_NAME = 100;
const QUOTE = String.raw`\\{0,3}["'\x60]`;
const GAP = String.raw`[ \t]{0,60}`;
const BREAK = String.raw`${GAP}(?:\n${GAP})?`;
const CLOSE = String.raw`(?:${QUOTE})?\]?`;
const TYPE = String.raw`(?:\??: ?[&\w][\w.<>[\]?|&' ]{0,30}?(?= ?=)| {1,20}(?:string|As String)|\[\d{0,4}\]| \{ get;[ a-z;]{0,16}\})`;
/** `b"…"`, `[]byte("…")`, `SecretStr("…")` and the like only change the literal's type. */
const CONVERSION = String.raw`(?:\[\]byte|(?:new )?(?:String|Secret\w{0,8})(?:::(?:from|new))?|Buffer\.from|Some|(?:aws|ptr|pointer|to)\.\w{1,9}|Encoding\.\w{1,8}\.GetBytes)\(`;
const STRING = String.raw`(?:${CONVERSION})?(?:[bru@LN]|br)?(?=${QUOTE})`;
const AFTER_QUOTED_NAME = '"\'`\\';

const SETTER = /(?:^|\.)(?:(?:set|with|use)[^.]*|pass(?:word|wd)|(?:client|api)(?:Secret|Key))$/i;
const TAKES_PAIR =
  /(?:(?:set|put|add|append|define|env|fetch|get|config|header|option|param|property|default|variable|value)\w{0,20}\(\s?|Field.{1,16}|\{ ?)["'`][\w:-]*$|["']--?$/i;
const TAKES_SPACED_STRING =
  /^\s*(?:#define |ENV |ARG |setx? |setenv )?$|\s--?$|\b(?:with|encrypted|login) $/i;
const TAKES_SPACED_WORD = /^[ \t]*(?:ENV |ARG |setx? |setenv )$|(?:^|[\s"'])--?$/;
const STARTS_SETTING = /^[ \t]*(?:[#;-][ \t]*){0,2}(?:export |ENV |ARG |set )?$/;
/** In code, `name=value` without quotes is a setting only inside a string or a comment. */
const IN_STRING_OR_COMMENT = new RegExp(
  [
    String.raw`(?:(?:^|[\s(=,:[])[a-z$@]?["'\x60]|\\n|[\s"']--?|-e |(?:#|//) ?)$`,
    // A query.
    String.raw`(?:/[\w.{}-]*\?|(?:^|[\s(=,+])["'][?&;]|[?&][\w.-]+=[^\s"'()&]*&(?:amp;)?)$`,
    // A connection string.
    String.raw`(?:["';]\s?(?:server|data source|host|user(?: id|name)?|uid|database|dbname|initial catalog)=|jdbc:)[^"'()]*[; ]$`,
  ].join('|'),
  'i',
);
/** In `<label for="password">`, the text is about the field and is not its value. */
const MARKUP_ATTRIBUTE = /(?:for|class|className|href|to|slot|i18n|translate)="[^"]*$/i;
const FALLBACK = /^(\$\{[\w.-]{1,80}:[-=]?)([^${}]+)\}$/;

function sticky(...choices: string[]): RegExp {
  return new RegExp(choices.join('|'), 'y');
}

function before({ text }: Source, { nameStart }: Name): string {
  return lineBefore(text, nameStart, MAX_NAME);
}

function readString({ text }: Source, _: Name, at: number): Literal | undefined {
  const literal = quotedAt(text, at);
  return literal && !closesString(text, at) ? literal : undefined;
}

function readField(source: Source, _: Name, at: number): Literal | undefined {
  const { text, kind } = source;
  return quotedAt(text, at) ?? (kind.syntax === 'config' ? wordAt(WHOLE_WORD, text, at) : undefined);
}

function readBare(source: Source, name: Name, at: number): Literal | undefined {
  const { text, kind } = source;
  const isTight = at === name.nameEnd + 1;
  if (kind.syntax === 'code' && !isTight) return undefined;
  const lead = before(source, name);
  // `${NAME:+text}` and `${NAME:?text}` give no default.
  if (lead.endsWith('${')) return wordAt(/(?![+?])[^\s${}"']{1,200}(?=\})/y, text, at);
  const isPair = isTight && text[name.nameEnd] === '=';
  if (kind.syntax === 'code')
    return isPair && IN_STRING_OR_COMMENT.test(lead) ? wordAt(WORD_IN_LINE, text, at) : undefined;
  const whole = wordAt(WHOLE_WORD, text, at);
  if (whole && STARTS_SETTING.test(lead)) return whole;
  if (isPair || /["']$/.test(lead)) return wordAt(WORD_IN_LINE, text, at);
  return /[{,] ?$/.test(lead) ? wordAt(/[^\s"',{}]{1,200}(?= ?[,}])/y, text, at) : whole;
}

function readElement(source: Source, name: Name, at: number): Literal | undefined {
  if (MARKUP_ATTRIBUTE.test(before(source, name))) return undefined;
  return wordAt(/[^<>\s]{1,2048}?(?=(?:\]\]>)?\s{0,80}<\/)/y, source.text, at);
}

function readSpaced(source: Source, name: Name, at: number): Literal | undefined {
  const { text, kind } = source;
  if (/["']/.test(text.charAt(at)))
    return TAKES_SPACED_STRING.test(before(source, name)) ? readString(source, name, at) : undefined;
  if (kind.syntax === 'code' && text[name.nameStart - 1] !== '-') return undefined;
  const lead = before(source, name);
  if (TAKES_SPACED_WORD.test(lead))
    return wordAt(/(?!-)[^\s"'`&;,<>\\)|=]{1,2048}(?!=\w)={0,2}(?![\w=])/y, text, at);
  // As in the files of Redis, OpenLDAP and msmtp.
  return kind.role !== 'docs' && lead.trim() === '' ? wordAt(WHOLE_WORD, text, at) : undefined;
}

/** The first whose `between` matches is the one. */
const SYNTAXES: Syntax[] = [
  {
    // The name is a value itself, and the secret is in a field after it: Kubernetes, XML, Terraform, ARM.
    follows: `${AFTER_QUOTED_NAME}\n:`,
    between: sticky(
      String.raw`(?:${QUOTE})?,?${BREAK}(?:${QUOTE})?(?:[Pp]arameter)?[Vv]alue(?:${QUOTE})?${GAP}[:=]${GAP}`,
      String.raw`" \{(?:\s{1,20}(?:type|description|sensitive|nullable) [^\n]{1,200}){0,4}\s{1,20}default${GAP}=${GAP}`,
      String.raw`"?: ?\{?(?:\s{1,40}"?(?:[Tt]ype|Description|NoEcho)"?: [^\n]{1,200}){0,3}\s{0,40}"?(?:value|[Dd]efault(?:Value)?)"?:${GAP}`,
    ),
    read: readField,
  },
  {
    // An assignment or a comparison, or the fallback for a variable of the environment.
    follows: `${AFTER_QUOTED_NAME} \t:=?[]|!<)`,
    between: sticky(
      String.raw`${CLOSE}${TYPE}?${GAP}(?:[:?]?=|=>|:|<-|\|\|=|\?\?=|[=!]==?)${BREAK}${STRING}`,
      String.raw`${CLOSE}\)? {0,4}(?:\|\||\?\?|\?:|or (?!\x60))${BREAK}${STRING}`,
      String.raw`${QUOTE}\) \{ ${STRING}`,
    ),
    read: readString,
  },
  {
    follows: '(',
    between: sticky(String.raw`\(${BREAK}${STRING}(?=.{3,2050}?${QUOTE}\s{0,20}\))`),
    read: (source, name, at) => (SETTER.test(name.name) ? readString(source, name, at) : undefined),
  },
  { follows: '.', between: sticky(String.raw`\.[eE]quals\(${STRING}`), read: readString },
  {
    follows: AFTER_QUOTED_NAME,
    between: sticky(String.raw`${QUOTE} ?,${BREAK}(?:default=)?${STRING}(?!.-)`),
    read: (source, name, at) =>
      TAKES_PAIR.test(before(source, name)) ? quotedAt(source.text, at) : undefined,
  },
  {
    follows: '<>"',
    between: sticky(
      String.raw`(?:</(?:name|key|param-name)>\s{0,80}<(?:value|string|param-value)|"?(?: [\w:]{1,30}="[^"\n]{0,60}")?)>\s{0,80}(?:<!\[CDATA\[)?`,
    ),
    read: readElement,
  },
  {
    follows: '"\' \t:=?',
    between: sticky(
      String.raw`["']?${GAP}(?:[:?]?=|:-?)(?:\xc2?\xa0)?${GAP}(?:[|>][+-]?\n[ \t]{1,60}|(?:Token|ApiKey|SSWS|Splunk) )?`,
    ),
    read: readBare,
  },
  { follows: ' \t', between: /[ \t]{1,40}/y, read: readSpaced },
];

function isNameCharacter(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 45;
}

/** The name that holds an offset, with any dotted prefix and without leading dashes. Empty if too long. */
export function nameAround(text: string, at: number): Name {
  let [nameStart, nameEnd] = [at, at];
  while (nameEnd - at < MAX_NAME && isNameCharacter(text.charCodeAt(nameEnd))) nameEnd += 1;
  while (
    nameEnd - nameStart < MAX_NAME &&
    (isNameCharacter(text.charCodeAt(nameStart - 1)) || text[nameStart - 1] === '.')
  )
    nameStart -= 1;
  if (nameEnd - nameStart >= MAX_NAME) return { name: '', nameStart, nameEnd };
  // The `n` of an escaped line end.
  if (text[nameStart - 1] === '\\') nameStart += 1;
  while (text[nameStart] === '-' || text[nameStart] === '.') nameStart += 1;
  return { name: text.slice(nameStart, nameEnd), nameStart, nameEnd };
}

/** The literal given to a name, in the syntax of any common language or configuration format. */
export function assignmentTo(source: Source, name: Name): Assignment | undefined {
  // The last part of a path or a route.
  if (source.text[name.nameStart - 1] === '/' && /\w/.test(source.text.charAt(name.nameStart - 2)))
    return undefined;
  const next = source.text[name.nameEnd] ?? '\0';
  for (const syntax of SYNTAXES) {
    const between = syntax.follows.includes(next) && matchAt(syntax.between, source.text, name.nameEnd);
    if (!between) continue;
    const literal = syntax.read(source, name, name.nameEnd + between[0].length);
    if (!literal) return undefined;
    const [, reference = '', value = literal.value] = FALLBACK.exec(literal.value) ?? [];
    return { ...name, value, start: literal.start + reference.length };
  }
  return undefined;
}
