export const LANGUAGES = [
  'javascript',
  'typescript',
  'python',
  'go',
  'java',
  'csharp',
  'ruby',
  'rust',
] as const;
export type Language = (typeof LANGUAGES)[number];

/**
 * The one syntax that every language and every pattern is lowered to. Each kind's children stand at fixed
 * positions, given beside it; a part that is absent is an `empty` node. `…` marks a sequence of any length.
 * Parentheses and comments leave no node.
 */
export type Kind =
  | 'empty'
  | 'list' // […]: arguments, parameters, modifiers, bases
  | 'block' // […statements]; also a whole file. An expression statement is just its expression.
  | 'name' // text; `this`, `self` and `super` too
  | 'string' // text is the decoded value; characters and symbols too
  | 'number' // text in decimal
  | 'boolean' // text is `true` or `false`
  | 'null'
  | 'regex' // text
  | 'template' // […strings and expressions]; text is `shell` for Ruby's backticks
  | 'member' // [object, name]: `.`, `?.`, `::`, `&.`; qualified type names too
  | 'index' // [object, index]
  | 'call' // [callee, list]; Rust macros (the name ends in `!`), tagged templates; a Ruby block is the last argument
  | 'new' // [type, list, class body]; Go and Rust struct literals and C# initializers give `keyword` arguments
  | 'keyword' // [name, value]: a named argument, or a JSX attribute
  | 'spread' // [value]
  | 'element' // [tag, list of attributes, list of children]: JSX
  | 'array' // […]; text is '', `tuple` or `set`. Also a destructuring target, and Go's `a, b`.
  | 'object' // […pairs and spreads]; also a destructuring target
  | 'pair' // [key, value]; a bare key is lowered to a `string`
  | 'comprehension' // [result, list of `each` (with empty bodies) and conditions]
  | 'binary' // [left, right]; text is the operator, with `and` and `or` spelled `&&` and `||`
  | 'unary' // [operand]; text is `!`, `-`, `++`, `await`, `&`, `*`, `?`, `yield`, `go`, `defer` and so on
  | 'conditional' // [condition, then, else]
  | 'cast' // [type, value]
  | 'assign' // [target, value]; text is `=`, `+=` and so on
  | 'declare' // [target, type, value, modifiers]; one for each variable or field; text is `const`, `let`, `var`, `:=` or ''
  | 'function' // [name, parameters, body, return type, modifiers, receiver]; text is `function`, `method`, `constructor` or `lambda`
  | 'parameter' // [target, type, default, modifiers]; text is '', `rest` or `keywords`
  | 'class' // [name, bases, body, modifiers]; text is `class`, `interface`, `struct`, `enum`, `module` or `impl`
  | 'annotation' // [name, list], among modifiers: decorators and attributes. Other modifiers are names.
  | 'import' // [module string, imported name, local name]; one for each name, `*` for all
  | 'if' // [condition, then, else]; bodies are always blocks
  | 'loop' // [start, condition, step, body]; text is `for`, `while` or `do`
  | 'each' // [target, iterable, body]
  | 'switch' // [subject, list of cases]; text is `fallthrough` where cases run on without a `break`
  | 'case' // [list of labels, guard, body]; no label means the default
  | 'try' // [body, list of catches, else, finally]
  | 'catch' // [target, type, body]
  | 'with' // [list of `declare` nodes and expressions, body]: `with`, `using`, try-with-resources
  | 'return' // [value]; the last expression of a Ruby or Rust function is left as it is
  | 'throw' // [value]
  | 'break' // text is the label
  | 'continue'
  | 'other' // […]; text is the grammar's own name for it
  | 'ellipsis' // in patterns: `...`, or `$...NAME` with that text
  | 'metavariable' // in patterns: text is `$NAME`
  | 'typed' // in patterns: [type, metavariable]
  | 'deep'; // in patterns: [expression] for `<... expression ...>`

export interface Node {
  kind: Kind;
  text: string;
  children: Node[];
  /** Offsets in the file's text. */
  start: number;
  end: number;
  parent: Node | undefined;
}

export const EMPTY: Node = { kind: 'empty', text: '', children: [], start: 0, end: 0, parent: undefined };

export function part(node: Node, position: number): Node {
  return node.children[position] ?? EMPTY;
}

/** The last part of a plain or qualified name. */
export function lastName(node: Node): string {
  return node.kind === 'member' ? part(node, 1).text : node.text;
}

export function isChained({ kind }: Node): boolean {
  return kind === 'member' || kind === 'index' || kind === 'call';
}

/** `a` of `a.b[c].d()`. */
export function rootOf(node: Node): Node {
  let root = node;
  while (isChained(root)) root = part(root, 0);
  return root;
}

export type Constant = string | number | boolean | null;

/** What the names of one file stand for, as far as that file alone tells. Worked out on first use. */
export interface Names {
  /** The same node for every use of one variable, parameter, field, function, class or import. */
  declarationOf(name: Node): Node | undefined;
  /** Full dotted names that a name or member chain may stand for, through imports, `require` and aliases. */
  qualifiedNames(node: Node): string[];
  /** Names of an expression's type, declared or evident, both as written and qualified; without type arguments. */
  typeNames(node: Node): string[];
  /** The value of a variable that is assigned exactly once. */
  definitionOf(name: Node): Node | undefined;
  /** Folds literals, operators and variables that are assigned once. */
  constantOf(node: Node): Constant | undefined;
}

export interface SourceFile {
  path: string;
  language: Language;
  text: string;
  root: Node;
  /** The package or namespace that the file declares; '' where there is none. */
  namespace: string;
  /** Where the grammar could not follow the text. */
  errors: { start: number; end: number }[];
  names: Names;
  lineAt(offset: number): number;
}

export function codeOf(file: SourceFile, node: Node): string {
  return file.text.slice(node.start, node.end);
}
