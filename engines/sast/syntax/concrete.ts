import type { Language as Grammar, Parser, TreeCursor } from 'web-tree-sitter';

/** A tree-sitter node as plain data, without comments and punctuation. */
export interface Concrete {
  type: string;
  /** The role that it plays in its parent; '' where it has none. */
  field: string;
  /** False for a keyword or an operator, whose `type` is its text and whose offsets are not read. */
  named: boolean;
  start: number;
  end: number;
  children: Concrete[];
  height: number;
  origin: Origin;
}

export interface Origin {
  text: string;
  parser: Parser;
  /** How many macro calls lie around this text. */
  depth: number;
}

export interface Fault {
  start: number;
  end: number;
  /** The token that the parser had to make up, if that was the fault. */
  missing?: string;
}

export class TooComplex extends Error {}

const MAX_NESTING = 500;
const MAX_TOKENS = 1_200_000;
/** Operands of one long chain, which is regrouped afterwards. */
const MAX_CHAIN = 20_000;
/** The parser reports every hundred steps. Real code takes under two steps a character. */
const CHARACTERS_PER_REPORT = 12;
const MIN_REPORTS = 500;
/** Steps of error recovery cost far more than others. */
const MAX_REPORTS_IN_ERROR = 1500;
/** A scanner that looks far ahead at every token reads the text over and over. */
const MAX_READS_PER_CHARACTER = 200;
const MAX_ANGLE_COST = 1_500_000;
const CHUNK = 1024;

const PUNCTUATION = new Set(['(', ')', '{', '}', '[', ']', ',', ';', '.', '"', "'", '`', '\n', '\0']);
const IGNORED =
  /comment$|^(type_(parameters|parameter_list|arguments|argument_list|alias_declaration)|line_continuation|ambient_declaration|macro_definition|preproc_(region|endregion|pragma|nullable))$/;
const LEAVES =
  /^(|property_|type_|field_|package_)identifier$|^(string_fragment|interpreted_string_literal|constant)$/;
const CHAINS = new Set(['binary_expression', 'binary_operator', 'boolean_operator', 'binary']);
const ASSOCIATIVE = new Set(['+', '|', '||', '&&', 'or', 'and']);
const NO_CHILDREN: Concrete[] = [];

interface Token {
  type: string;
  role: 'ignored' | 'keyword' | 'leaf' | 'branch';
}
const ERROR: Token = { type: 'ERROR', role: 'branch' };
const tables = new WeakMap<Grammar, Token[]>();

function roleOf(type: string, named: boolean): Token['role'] {
  // C# has no named nodes for these two.
  if (type === 'this' || type === 'base') return 'leaf';
  if (!named) return PUNCTUATION.has(type) ? 'ignored' : 'keyword';
  if (IGNORED.test(type)) return 'ignored';
  return LEAVES.test(type) ? 'leaf' : 'branch';
}

function tokensOf(grammar: Grammar): Token[] {
  const table =
    tables.get(grammar) ??
    grammar.types.map((type, id) => ({ type, role: roleOf(type, grammar.nodeTypeIsNamed(id)) }));
  tables.set(grammar, table);
  return table;
}

/** Generated code joins thousands of strings with `+`. Regrouping the tail keeps such a tree shallow. */
function regroup(chain: Concrete): void {
  const [left, operator, right] = chain.children;
  if (!left || !operator || !right || left.type !== chain.type || !ASSOCIATIVE.has(operator.type)) return;
  const [head, earlier, tail] = left.children;
  if (!head || !tail || earlier?.type !== operator.type || tail.height > 60) return;
  const height = Math.max(tail.height, right.height) + 1;
  const children = [{ ...tail, field: 'left' }, operator, right];
  chain.children = [head, earlier, { ...chain, field: 'right', start: tail.start, height, children }];
  chain.height = Math.max(head.height, height) + 1;
}

function tooDeep(): TooComplex {
  return new TooComplex(`it nests more than ${MAX_NESTING} levels deep`);
}

/** Each `<` may open type arguments or compare. The parser keeps both readings, at a cost in memory that is quadratic. */
export function refuseOpenAngles(text: string): void {
  let cost = 0;
  const marks = /[<>;"]/g;
  for (let at = text.indexOf('<'); at !== -1; at = text.indexOf('<', marks.lastIndex)) {
    marks.lastIndex = at + 1;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(text)?.[0];
      if (mark === undefined) return;
      if (mark === '<') depth += 1;
      else if (mark === '>') depth -= 1;
      else if (mark === ';' || mark === '"') depth = 0;
      cost += depth;
      if (cost > MAX_ANGLE_COST) throw tooDeep();
    }
  }
}

function close(node: Concrete): void {
  for (const child of node.children) node.height = Math.max(node.height, child.height + 1);
  if (node.height > 100 && CHAINS.has(node.type)) regroup(node);
  if (node.height > MAX_NESTING) throw tooDeep();
}

/** One pass with no recursion, asking WASM only for what each kind of token needs. */
function copy(
  cursor: TreeCursor,
  grammar: Grammar,
  origin: Origin,
  shift: number,
  faults?: Fault[],
): Concrete {
  const tokens = tokensOf(grammar);
  const top: Concrete = {
    type: '',
    field: '',
    named: true,
    start: 0,
    end: 0,
    children: [],
    height: 0,
    origin,
  };
  const open: Concrete[] = [];
  const heredocs: Concrete[] = [];
  let parent = top;
  for (let count = 0; count < MAX_TOKENS; count += 1) {
    const { type, role } = tokens[cursor.nodeTypeId] ?? ERROR;
    if (faults && cursor.nodeIsMissing) {
      faults.push({ start: cursor.startIndex + shift, end: cursor.endIndex + shift, missing: type });
    }
    if (role !== 'ignored') {
      const named = role !== 'keyword';
      const field = grammar.fields[cursor.currentFieldId] ?? '';
      const start = named ? cursor.startIndex + shift : parent.start;
      const end = named ? cursor.endIndex + shift : parent.start;
      const node: Concrete = { type, field, named, start, end, children: NO_CHILDREN, height: 0, origin };
      if (type === 'ERROR') faults?.push({ start, end });
      // The text of a Ruby heredoc comes wherever its line ends; it belongs to the marker that opened it.
      const marker = type === 'heredoc_body' ? heredocs.shift() : undefined;
      if (marker) marker.children = [node];
      else parent.children.push(node);
      if (type === 'heredoc_beginning') heredocs.push(node);
      else if (role === 'branch' && cursor.gotoFirstChild()) {
        node.children = [];
        if (open.push(parent) > MAX_CHAIN) throw tooDeep();
        parent = node;
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      const outer = open.pop();
      if (!outer) return top.children[0] ?? top;
      close(parent);
      parent = outer;
      cursor.gotoParent();
    }
  }
  throw new TooComplex(`it has more than ${MAX_TOKENS} syntax nodes`);
}

/** Parses `text`, which stands `shift` characters into the origin's text. Throws `TooComplex` past the limits. */
export function readConcrete(text: string, origin: Origin, shift = 0): { root: Concrete; faults: Fault[] } {
  const { parser } = origin;
  let reports = MIN_REPORTS + text.length / CHARACTERS_PER_REPORT;
  let reportsInError = MAX_REPORTS_IN_ERROR;
  let reads = (text.length + CHUNK * 10) * MAX_READS_PER_CHARACTER;
  const read = (at: number): string => {
    reads -= CHUNK;
    return reads < 0 ? '' : text.slice(at, at + CHUNK);
  };
  const progressCallback = ({ hasError }: { hasError: boolean }): boolean => {
    reports -= 1;
    if (hasError) reportsInError -= 1;
    return reports < 0 || reportsInError < 0;
  };
  parser.reset();
  const tree = parser.parse(read, null, { progressCallback });
  if (!tree || reads < 0) {
    tree?.delete();
    parser.reset();
    throw new TooComplex('its grammar could not follow it within the limit on parsing steps');
  }
  const cursor = tree.walk();
  try {
    const faults: Fault[] = [];
    const { hasError } = tree.rootNode;
    const root = copy(cursor, tree.language, origin, shift, hasError ? faults : undefined);
    // A hidden token that is missing, or a fault in a skipped subtree, has no node of its own.
    if (hasError && faults.length === 0) faults.push({ start: root.end, end: root.end, missing: '' });
    return { root, faults };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

export function textOf(node: Concrete | undefined): string {
  if (!node) return '';
  return node.named ? node.origin.text.slice(node.start, node.end) : node.type;
}

export function field(node: Concrete | undefined, name: string): Concrete | undefined {
  if (node) for (const child of node.children) if (child.field === name) return child;
  return undefined;
}

export function fields(node: Concrete | undefined, name: string): Concrete[] {
  return node?.children.filter((child) => child.field === name && child.named) ?? [];
}

export function child(node: Concrete | undefined, type: string): Concrete | undefined {
  return node?.children.find((candidate) => candidate.type === type);
}

export function children(node: Concrete | undefined, type: string): Concrete[] {
  return node?.children.filter((candidate) => candidate.type === type) ?? [];
}

export function named(node: Concrete | undefined): Concrete[] {
  return node?.children.filter((candidate) => candidate.named) ?? [];
}

export function first(node: Concrete | undefined): Concrete | undefined {
  return node?.children.find((candidate) => candidate.named);
}

export function last(node: Concrete | undefined): Concrete | undefined {
  return node?.children.findLast((candidate) => candidate.named);
}

/** The first keyword or operator among a node's children. */
export function operatorOf(node: Concrete): string {
  return textOf(field(node, 'operator') ?? node.children.find((candidate) => !candidate.named));
}
