import { type Concrete, field, first, operatorOf, textOf } from '../concrete.js';
import { EMPTY, type Kind, type Node } from '../node.js';

export interface Span {
  start: number;
  end: number;
}

const NO_CHILDREN: Node[] = [];

export function make(kind: Kind, at: Span, children: Node[] = NO_CHILDREN, text = ''): Node {
  const node: Node = { kind, text, children, start: at.start, end: at.end, parent: undefined };
  for (const child of children) if (child !== EMPTY) child.parent = node;
  return node;
}

export function leaf(kind: Kind, at: Span, text: string): Node {
  return make(kind, at, NO_CHILDREN, text);
}

export function name(node: Concrete | undefined): Node {
  return node ? leaf('name', node, textOf(node)) : EMPTY;
}

/** A list that spans its items, or has no width at the start of `around`. */
export function list(around: Span, items: Node[] = NO_CHILDREN): Node {
  return make('list', spanOf(items, around), items);
}

export function spanOf(items: Span[], around: Span): Span {
  return { start: items[0]?.start ?? around.start, end: items.at(-1)?.end ?? around.start };
}

export function oneOrTuple(around: Span, values: Node[]): Node {
  return values.length > 1 ? make('array', spanOf(values, around), values, 'tuple') : (values[0] ?? EMPTY);
}

export function oneOrBlock(around: Span, steps: Node[]): Node {
  return steps.length > 1 ? make('block', spanOf(steps, around), steps) : (steps[0] ?? EMPTY);
}

/** Widens a node over syntax that leaves no node of its own, such as type arguments. */
export function spanning(at: Span, node: Node): Node {
  return node === EMPTY ? node : make(node.kind, at, node.children, node.text);
}

export function arrayType(at: Span, element: Node): Node {
  return make('index', at, [element, EMPTY]);
}

export function declare(at: Span, target: Node, type = EMPTY, value = EMPTY, modifiers: Node[] = []): Node {
  return make('declare', at, [target, type, value, list(at, modifiers)]);
}

export function parameter(at: Span, target: Node, type = EMPTY, value = EMPTY, modifiers: Node[] = []): Node {
  return make('parameter', at, [target, type, value, list(at, modifiers)]);
}

export function marked(text: string, node: Node): Node {
  return make(node.kind, node, node.children, text);
}

interface FunctionParts {
  name?: Node;
  parameters: Node;
  body: Node;
  returns?: Node;
  modifiers?: Node[];
  receiver?: Node;
}

export function callable(at: Span, text: string, parts: FunctionParts): Node {
  const { parameters, body, returns = EMPTY, receiver = EMPTY } = parts;
  const children = [parts.name ?? EMPTY, parameters, body, returns, list(at, parts.modifiers), receiver];
  return make('function', at, children, text);
}

/** The body of `x => value`. */
export function returning(value: Node): Node {
  if (value.kind === 'block' || value === EMPTY) return value;
  return make('block', value, [make('return', value, [value])]);
}

export function importing(at: Span, module: string, imported: Node = EMPTY, local: Node = EMPTY): Node {
  return make('import', at, [leaf('string', at, module), imported, local]);
}

export type Rule = (node: Concrete) => Node | Node[];

export interface Lowering {
  /** One node: `empty` for nothing, a block for several statements. */
  one: (node: Concrete | undefined) => Node;
  many: (nodes: Concrete[] | undefined) => Node[];
  /** A node's children as a list. */
  items: (node: Concrete | undefined, around: Span) => Node;
  /** A statement or a block, as a block. */
  body: (node: Concrete | undefined) => Node;
  /** The node in a field. */
  at: (node: Concrete, name: string) => Node;
}

/** Applies a language's rules, which are keyed by one or more node types separated by spaces. */
export function lowering(rulesOf: () => Record<string, Rule>): Lowering {
  let table: Map<string, Rule> | undefined;

  function apply(node: Concrete): Node | Node[] {
    table ??= new Map(
      Object.entries(rulesOf()).flatMap(([types, rule]) => types.split(' ').map((type) => [type, rule])),
    );
    const rule = table.get(node.type);
    if (rule) return rule(node);
    return make('other', node, many(node.children), node.type);
  }

  function one(node: Concrete | undefined): Node {
    if (!node?.named) return EMPTY;
    const result = apply(node);
    if (!Array.isArray(result)) return result;
    return result.length > 1 ? make('block', node, result) : (result[0] ?? EMPTY);
  }

  function many(nodes: Concrete[] | undefined): Node[] {
    const lowered: Node[] = [];
    for (const node of nodes ?? []) {
      if (!node.named) continue;
      const result = apply(node);
      if (Array.isArray(result)) for (const item of result) lowered.push(item);
      else if (result !== EMPTY) lowered.push(result);
    }
    return lowered;
  }

  function body(node: Concrete | undefined): Node {
    if (!node) return EMPTY;
    const statements = many([node]);
    const [only] = statements;
    return statements.length === 1 && only?.kind === 'block' ? only : make('block', node, statements);
  }

  return {
    one,
    many,
    body,
    items: (node, around) =>
      make('list', node ?? { start: around.end, end: around.end }, many(node?.children)),
    at: (node, role) => one(field(node, role)),
  };
}

const SPELLINGS = new Map([
  ['and', '&&'],
  ['or', '||'],
  ['not', '!'],
]);

export function spelled(operator: string): string {
  return SPELLINGS.get(operator) ?? operator;
}

type Shape =
  | 'nothing'
  | 'inner'
  | 'flatten'
  | 'block'
  | 'array'
  | 'tuple'
  | 'spread'
  | 'boolean'
  | 'null'
  | 'binary'
  | 'unary'
  | 'assign'
  | 'conditional'
  | 'decorator'
  | 'if'
  | 'while'
  | 'do'
  | 'return'
  | 'throw'
  | 'break'
  | 'continue';

/** Rules for constructs that most grammars lay out alike. */
export function shapes({ one, many, body, at }: Lowering): Record<Shape, Rule> {
  const loop = (node: Concrete, text: string): Node =>
    make('loop', node, [EMPTY, at(node, 'condition'), EMPTY, body(field(node, 'body'))], text);
  return {
    nothing: () => [],
    inner: (node) => one(first(node)),
    flatten: (node) => many(node.children),
    block: (node) => make('block', node, many(node.children)),
    array: (node) => make('array', node, many(node.children)),
    tuple: (node) => make('array', node, many(node.children), 'tuple'),
    spread: (node) => make('spread', node, [one(first(node))]),
    boolean: (node) => leaf('boolean', node, textOf(node).toLowerCase()),
    null: (node) => make('null', node),
    binary: (node) => make('binary', node, [at(node, 'left'), at(node, 'right')], spelled(operatorOf(node))),
    unary: (node) => make('unary', node, [one(first(node))], spelled(operatorOf(node))),
    assign: (node) =>
      make('assign', node, [at(node, 'left'), at(node, 'right')], textOf(field(node, 'operator')) || '='),
    conditional: (node) =>
      make('conditional', node, [at(node, 'condition'), at(node, 'consequence'), at(node, 'alternative')]),
    decorator: (node) => {
      const value = one(first(node));
      return make('annotation', node, value.kind === 'call' ? value.children : [value, list(node)]);
    },
    if: (node) =>
      make('if', node, [
        at(node, 'condition'),
        body(field(node, 'consequence')),
        body(field(node, 'alternative')),
      ]),
    while: (node) => loop(node, 'while'),
    do: (node) => loop(node, 'do'),
    return: (node) => make('return', node, [one(first(node))]),
    throw: (node) => make('throw', node, [one(first(node))]),
    break: (node) => leaf('break', node, textOf(first(node))),
    continue: (node) => leaf('continue', node, textOf(first(node))),
  };
}
