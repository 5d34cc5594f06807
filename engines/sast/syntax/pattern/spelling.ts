import type { Language } from '../node.js';
import { ABSENT, DEEP, ELLIPSIS, METAVARIABLE, TYPED } from './placeholders.js';

/** What an ellipsis stands among decides how it must be written for the grammar to take it. */
type Role =
  'value' | 'statement' | 'member' | 'parameter' | 'entry' | 'keyword' | 'case' | 'header' | 'import';

const STATEMENT = {
  javascript: '%;',
  typescript: '%;',
  python: '%',
  go: '%;',
  java: `${ABSENT} %;`,
  csharp: `${ABSENT} %;`,
  ruby: '%',
  rust: '%!();',
};
const CASE = {
  javascript: 'case %:',
  typescript: 'case %:',
  python: '%',
  go: 'case %:',
  java: 'case %:',
  csharp: 'case %:',
  ruby: '%',
  rust: '% => {}',
};

function spell(identifier: string, role: Role, language: Language, next: string): string {
  const comma = next === ',' ? '' : ',';
  switch (role) {
    case 'statement':
      return STATEMENT[language].replace('%', identifier).replace(/;$/, next === ';' ? '' : ';');
    case 'member':
      return language === 'go' ? `${identifier} ${ABSENT};` : `${identifier}${comma}`;
    case 'parameter':
      if (language === 'go') return `${identifier} ${ABSENT}`;
      return language === 'rust' ? `${identifier}: ${ABSENT}` : `${ABSENT} ${identifier}`;
    case 'entry':
      return `${identifier}${language === 'ruby' ? ' =>' : ':'} ${ABSENT}${comma}`;
    case 'keyword':
      return `${identifier} = ${ABSENT}`;
    case 'case':
      return CASE[language].replace('%', identifier);
    case 'import':
      return '';
    case 'header':
      return `;${identifier};`;
    default:
      return identifier;
  }
}

/** The ellipses directly inside one pair of brackets, which share a role. The likeliest comes first. */
interface Group {
  open: number;
  close: number;
  roles: Role[];
}

interface Token {
  text: string;
  /** The white space before it. */
  gap: string;
  group: Group;
}

const STRING = String.raw`"""[^]*?"""|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60`;
const REST = String.raw`\$\.\.\.[A-Z_][A-Z\d_]*|<\.\.\.|\.\.\.>|\.\.\.|[\w$]+|=>|->|::|\S`;
const META = /^\$[A-Z_][A-Z\d_]*$/;
const CONTINUES = /^([-+*/%=<>|&^!?.,([]|=>|->|::|<\.\.\.|return|throw|await|in|case)$/;
const CONTROL = /^(if|while|for|foreach|switch|using|lock|synchronized|try)$/;

function tokenize(pattern: string, language: Language): Token[] {
  const comment =
    language === 'python' || language === 'ruby' ? String.raw`#[^\n]*` : String.raw`//[^\n]*|/\*[^]*?\*/`;
  const literal = language === 'rust' ? String.raw`"(?:[^"\\]|\\[^])*"|'\\?.'` : STRING;
  const regex = String.raw`(?<=(?:^|[(,=~])\s*)/(?:[^/\\\n>]|\\.)+/`;
  const tokens: Token[] = [];
  const open: Group[] = [];
  let group: Group = { open: -1, close: -1, roles: [] };
  for (const [, gap = '', text = ''] of pattern.matchAll(
    new RegExp(`(\\s*)(${comment}|${literal}|${regex}|${REST})`, 'g'),
  )) {
    if (/^[)\]}]$/.test(text)) {
      group.close = tokens.length;
      group = open.pop() ?? group;
    }
    tokens.push({ text, gap, group });
    if (/^[([{]$/.test(text)) {
      open.push(group);
      group = { open: tokens.length - 1, close: -1, roles: [] };
    }
  }
  return tokens;
}

/** Replaces `(Type $X)` and `($X : Type)` by a member access, and collects the types. */
function markTypes(pattern: string, language: Language, types: string[]): string {
  const mark = (type: string, variable: string): string => `${TYPED}${types.push(type) - 1}.${variable}`;
  // A parameter list or a `catch` looks the same, but follows a name or comes before a body.
  const before = String.raw`(?<!(?:[\w$>\]]|\b(?:catch|func|function|async|fn)\s+|\b(?:def|fn|func|function|void)\s+[\w$]+\s+))`;
  const after = String.raw`(?!\s*(?:=>|->|throws\b))`;
  if (language === 'java' || language === 'csharp') {
    const typed = new RegExp(
      String.raw`${before}\(\s*((?!(?:new|await|out|ref)\s)[\w$.]+(?:<[^()]*>)?\??(?:\[\])*)\s+(\$[A-Z_\d]+)\s*\)${after}(?!\s*\{)`,
      'g',
    );
    return pattern.replace(typed, (_, type: string, variable: string) => mark(type, variable));
  }
  if (language === 'ruby') return pattern;
  const typed = new RegExp(
    String.raw`${before}\(\s*(\$[A-Z_\d]+)\s*:(?!:)\s*([\w$.:*&[\] ]+(?:<[^()]*>)?)\s*\)${after}`,
    'g',
  );
  const marked = pattern.replace(typed, (_, variable: string, type: string) => mark(type, variable));
  if (language !== 'python' || /\b(def|lambda)\b|\{/.test(marked)) return marked;
  // An argument needs no parentheses of its own: `sleep($X: int)`.
  return marked.replace(
    /(?<=[(,]\s*)(\$[A-Z_\d]+)\s*:\s*([\w.]+)(?=\s*[,)])/g,
    (_, variable: string, type: string) => mark(type, variable),
  );
}

function isHole(text: string | undefined): boolean {
  return text === '...' || text?.startsWith('$...') === true;
}

function identifierFor(text: string): string {
  return isHole(text) ? ELLIPSIS + text.slice(4) : METAVARIABLE + text.slice(1);
}

/** Metavariables and ellipses inside the interpolations of a string. */
function interpolations(literal: string, prefix: string, language: Language): string {
  let opener: string | undefined;
  if (language === 'ruby') opener = literal.startsWith("'") ? undefined : '#';
  else if (language === 'python') opener = /^[rR]?[fF][rR]?$/.test(prefix) ? '' : undefined;
  else if (language === 'csharp') opener = /^[$@]$/.test(prefix) ? '' : undefined;
  else if (language.endsWith('script') && literal.startsWith('`')) opener = '\\$';
  if (opener === undefined) return literal;
  return literal.replace(new RegExp(`${opener}\\{[^{}]*\\}`, 'g'), (inner) =>
    inner
      .replaceAll('<...', `${DEEP}(`)
      .replaceAll('...>', ')')
      .replace(/\$(\.\.\.)?[A-Z_][A-Z\d_]*|\.\.\./g, identifierFor),
  );
}

function rolesIn({ open, close }: Group, tokens: Token[], language: Language): Role[] {
  const text = (position: number): string => tokens[position]?.text ?? '';
  const bracket = text(open);
  if (bracket === '') return ['statement', 'value'];
  if (bracket === '[') return ['value'];
  if (bracket === '{') {
    if (language === 'python' || language === 'ruby') return ['entry', 'value'];
    const isEntry = tokens
      .slice(open, close)
      .some((token) => token.text === ',' && token.group.open === open);
    if (isEntry) return ['value', 'entry', 'member', 'statement', 'case'];
    return ['statement', 'value', 'member', 'entry', 'case'];
  }
  if (text(open - 1) === 'import') return ['import'];
  if (text(open - 1) === 'for')
    return language === 'rust' || language === 'go' ? ['value'] : ['header', 'value'];
  if (!['java', 'csharp', 'go', 'rust'].includes(language)) return ['value'];
  const head = [1, 2, 3].map((back) => text(open - back));
  if (head[1] === '@') return ['value', 'keyword'];
  const isDeclared =
    language === 'go' || language === 'rust'
      ? head.includes('func') || head.includes('fn') || (head[1] === ')' && /^[\w$]/.test(head[0] ?? ''))
      : /^(\{|throws)$/.test(text(close + 1)) && !CONTROL.test(head[0] ?? '') && head[1] !== 'new';
  return isDeclared ? ['parameter', 'value'] : ['value', 'parameter'];
}

/** Whether a token is a whole item of its brackets and not part of an expression. */
function standsAlone(tokens: Token[], position: number): boolean {
  const [previous, token, next] = [tokens[position - 1], tokens[position], tokens[position + 1]];
  if (!token) return false;
  const startsLine = token.gap.includes('\n') && !CONTINUES.test(previous?.text ?? '');
  const starts = !previous || /^[({},;]$/.test(previous.text) || startsLine;
  if (!isHole(token.text)) return starts && /^[,)]$/.test(next?.text ?? '');
  return (
    starts && (!next || !/^[-+*/%=|&.?]$/.test(next.text) || (next.gap.includes('\n') && next.text !== '.'))
  );
}

/** `...rest`, `args...` and `String... args` are the language's own. */
function isNative(tokens: Token[], position: number, language: Language): boolean {
  const [previous, token, next] = [tokens[position - 1], tokens[position], tokens[position + 1]];
  if (token?.text !== '...' || previous?.text === 'function') return false;
  if (language.endsWith('script') || language === 'go') {
    if (next?.gap === '' && /^[\w$[({*]/.test(next.text)) return true;
  }
  return (
    token.gap === '' && /[\w)\]]$/.test(previous?.text ?? '') && ['go', 'java', 'ruby'].includes(language)
  );
}

type Piece = string | { group: Group; spell: (role: Role) => string };

function pieceAt(tokens: Token[], position: number, language: Language): Piece {
  const [previous, token, next] = [tokens[position - 1], tokens[position], tokens[position + 1]];
  if (!token) return '';
  const { text, group } = token;
  if (text === '<...') return `${DEEP}(`;
  if (text === '...>') return ')';
  if (/^["'`/]./s.test(text))
    return interpolations(text, token.gap === '' ? (previous?.text ?? '') : '', language);
  if ((!isHole(text) && !META.test(text)) || isNative(tokens, position, language)) return text;
  const identifier = identifierFor(text);
  const isConstant = /^(class|module|::)$/.test(previous?.text ?? '') || next?.text === '::';
  if (language === 'ruby' && isConstant && !isHole(text)) return identifier.replace('m', 'M');
  const isAttribute = previous?.text === '=' && previous.gap + token.gap === '' && tokens[0]?.text === '<';
  if (isAttribute) return `{${identifier}}`;
  if (previous?.text === 'from' && language.endsWith('script')) return `'${identifier}'`;
  // C# takes only a call or an assignment as a statement.
  const isStatement =
    language === 'csharp' && next?.text === ';' && (previous ? /^[{};]$/.test(previous.text) : true);
  if (isStatement && !isHole(text)) return `${ABSENT} = ${identifier}`;
  if (language === 'csharp' && isHole(text) && previous?.text === '.' && next?.text === ';')
    return `${identifier} = ${ABSENT}`;
  if (!standsAlone(tokens, position)) return identifier;
  if (!isHole(text) && tokens[group.open]?.text !== '(') return identifier;
  if (group.roles.length === 0) group.roles = rolesIn(group, tokens, language);
  return { group, spell: (role) => spell(identifier, role, language, next?.text ?? '') };
}

/** Every way to spend `detours` on choosing less likely roles for the groups. */
function* choices(groups: Group[], detours: number): Generator<Map<Group, Role>> {
  const [group, ...rest] = groups;
  if (!group) {
    if (detours === 0) yield new Map();
    return;
  }
  for (const [rank, role] of group.roles.entries()) {
    if (rank > 0 && detours === 0) return;
    for (const chosen of choices(rest, detours - Math.min(rank, 1))) yield chosen.set(group, role);
  }
}

const MAX_DETOURS = 3;

/** The pattern in the language's own syntax, likeliest spelling first. Fills `types` for `restore`. */
export function* spellings(pattern: string, language: Language, types: string[]): Generator<string> {
  const tokens = tokenize(markTypes(pattern, language, types), language);
  const pieces = tokens.flatMap((token, position) => [token.gap, pieceAt(tokens, position, language)]);
  const groups = [...new Set(pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece.group)))];
  for (let detours = 0; detours <= MAX_DETOURS; detours += 1) {
    for (const chosen of choices(groups, detours)) {
      yield pieces
        .map((piece) => (typeof piece === 'string' ? piece : piece.spell(chosen.get(piece.group) ?? 'value')))
        .join('');
    }
  }
}
