import { broken, MAX_NESTING, refuseConflicts, type Source } from './shape.js';
import { lineFinder } from '../text.js';

/**
 * The outline that Groovy, Kotlin and Swift share: words, strings and marks inside nested brackets.
 * `text` is the word or mark, the inside of the string, or the opening bracket of a group.
 */
export interface Node {
  kind: 'word' | 'string' | 'template' | 'mark' | 'group';
  text: string;
  line: number;
  children: Node[];
}

const TOKEN = /[^\S\n]+|\/\/[^\n]*|\/\*|"""|'''|[\w$]+|[^]/y;
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);
const BEFORE_SLASHY_STRING = new Set(['(', '=', '~', ',', ':']);
const QUOTES = new Set(['"""', "'''", '"', "'", '`']);
const JOINS_NEXT_LINE = new Set([',', '+', '=', ':', '.', '?']);

/** Where the string that starts at `from` ends. A one-line string that is never closed ends with its line. */
function stringEnd(text: string, from: number, quote: string): number {
  let interpolations = 0;
  for (let at = from; at < text.length; at += 1) {
    if (text[at] === '\n' && quote.length === 1) return at;
    if (text[at] === '\\' && quote.length === 1) at += 1;
    else if (quote === '"' && text.startsWith('${', at)) interpolations += 1;
    else if (interpolations > 0 && text[at] === '}') interpolations -= 1;
    else if (interpolations === 0 && text.startsWith(quote, at)) return at;
  }
  return text.length;
}

function* tokensOf(source: Source): Generator<Node> {
  const { text } = source;
  const lineAt = lineFinder(text);
  let previous = '';
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[0] ?? ' ';
    const line = lineAt(at);
    at += token.length;
    if (token.startsWith('//') || (token !== '\n' && token.trim() === '')) continue;
    if (token === '/*') {
      const end = text.indexOf('*/', at);
      if (end === -1) throw broken(source, `the file ends inside the comment that starts at line ${line}`);
      at = end + 2;
    } else if (QUOTES.has(token) || (token === '/' && BEFORE_SLASHY_STRING.has(previous))) {
      const end = stringEnd(text, at, token);
      yield {
        kind: token.startsWith('"') ? 'template' : 'string',
        text: text.slice(at, end),
        line,
        children: [],
      };
      at = text[end] === '\n' ? end : end + token.length;
      while (token === '"""' && text[at] === '"') at += 1;
    } else yield { kind: /^[\w$]/.test(token) ? 'word' : 'mark', text: token, line, children: [] };
    previous = token;
  }
}

export function parseOutline(source: Source): Node[] {
  refuseConflicts(source);
  const top: Node[] = [];
  const open: Node[] = [];
  for (const token of tokensOf(source)) {
    const group = open.at(-1);
    const siblings = group?.children ?? top;
    if (token.kind !== 'mark') siblings.push(token);
    else if (group && token.text === CLOSERS.get(group.text)) open.pop();
    else if (CLOSERS.has(token.text)) {
      if (open.length >= MAX_NESTING)
        throw broken(source, `brackets are nested more than ${MAX_NESTING} deep`);
      const opened: Node = { ...token, kind: 'group' };
      siblings.push(opened);
      open.push(opened);
    } else siblings.push(token);
  }
  const unclosed = open.at(-1);
  if (unclosed) throw broken(source, `the bracket at line ${unclosed.line} is never closed`);
  return top;
}

export function isMark(node: Node | undefined, text: string): boolean {
  return node?.kind === 'mark' && node.text === text;
}

export function isGroup(node: Node | undefined, bracket: string): boolean {
  return node?.kind === 'group' && node.text === bracket;
}

export function isString(node: Node | undefined): boolean {
  return node?.kind === 'string' || node?.kind === 'template';
}

/** Splits at a mark, leaving out line ends and empty parts. */
export function splitAt(nodes: Node[], mark: string): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (isMark(node, mark)) parts.push([]);
    else if (!isMark(node, '\n')) parts.at(-1)?.push(node);
  }
  return parts.filter((part) => part.length > 0);
}

export function statementsOf(nodes: Node[]): Node[][] {
  const statements: Node[][] = [[]];
  for (const [index, node] of nodes.entries()) {
    const last = statements.at(-1)?.at(-1);
    if (isMark(node, ';')) statements.push([]);
    else if (!isMark(node, '\n')) statements.at(-1)?.push(node);
    else {
      const next = nodes[index + 1];
      const isUnfinished = last?.kind === 'mark' && JOINS_NEXT_LINE.has(last.text);
      if (!isUnfinished && !isMark(next, '.') && !isGroup(next, '{')) statements.push([]);
    }
  }
  return statements.filter((statement) => statement.length > 0);
}
