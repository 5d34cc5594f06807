import { EMPTY, lastName, type Node, part, rootOf, type SourceFile } from '../../syntax/node.js';
import type { Definition } from './definition.js';

/** What a file or a class body defines, by name. */
export type Members = ReadonlyMap<string, Node[]>;

export interface Outline {
  members: Members;
  /** At any depth of nesting. */
  classes: Members;
  imports: Node[];
  /** Assignments to a member of a name, by that name: `exports.run = …`, `Store.prototype.find = …`. */
  attachments: Members;
  /** Go's methods, by the name of their receiver's type. */
  methods: Members;
}

const NESTING = new Set(['block', 'if', 'try', 'catch', 'list', 'with', 'other']);
const PATTERNS = new Set(['array', 'object', 'spread']);
const MODIFIERS_AT = new Map([
  ['function', 4],
  ['class', 3],
  ['declare', 3],
  ['parameter', 3],
]);

const outlines = new WeakMap<SourceFile, Outline>();
const bodies = new WeakMap<Node, Members>();

export function addTo(members: Map<string, Node[]>, name: string, node: Node): void {
  const known = members.get(name);
  if (known) known.push(node);
  else members.set(name, [node]);
}

export function hasModifier(node: Node, ...words: string[]): boolean {
  const modifiers = part(node, MODIFIERS_AT.get(node.kind) ?? -1).children;
  return modifiers.some((each) =>
    words.includes(each.kind === 'annotation' ? lastName(part(each, 0)) : each.text),
  );
}

/** The names that a target binds, however it is destructured. */
export function namesIn(target: Node): Node[] {
  if (target.kind === 'name') return [target];
  if (target.kind === 'pair') return namesIn(part(target, 1));
  if (target.kind === 'assign' || target.kind === 'declare') return namesIn(part(target, 0));
  return PATTERNS.has(target.kind) ? target.children.flatMap(namesIn) : [];
}

function statementsIn(block: Node): Node[] {
  return block.children.flatMap((node) => {
    if (node.kind === 'other' && node.text === 'export') return [node];
    if (node.kind === 'assign' && part(node, 1).kind === 'assign') return [node, part(node, 1)];
    return NESTING.has(node.kind) ? statementsIn(node) : [node];
  });
}

function namesDefinedBy(node: Node): string[] {
  if (node.kind === 'function' || node.kind === 'class') return [lastName(part(node, 0))];
  if (node.kind === 'declare' || node.kind === 'assign')
    return namesIn(part(node, 0)).map(({ text }) => text);
  return node.kind === 'import' && part(node, 2) !== EMPTY ? [part(node, 2).text] : [];
}

export function membersOf(body: Node): Members {
  const known = bodies.get(body);
  if (known) return known;
  const members = new Map<string, Node[]>();
  for (const node of statementsIn(body)) {
    const isGoMethod = node.kind === 'function' && !body.parent && part(node, 5) !== EMPTY;
    if (!isGoMethod) for (const name of namesDefinedBy(node)) addTo(members, name, node);
  }
  bodies.set(body, members);
  return members;
}

export function outlineOf(file: SourceFile): Outline {
  const known = outlines.get(file);
  if (known) return known;
  const [classes, attachments, methods] = [new Map(), new Map(), new Map()];
  const imports: Node[] = [];
  const statements = statementsIn(file.root);
  for (const node of statements) {
    const target = part(node, 0);
    if (node.kind === 'class') {
      addTo(classes, lastName(target), node);
      for (const inner of statementsIn(part(node, 2))) if (inner.kind === 'class') statements.push(inner);
    } else if (node.kind === 'import') imports.push(node);
    else if (node.kind === 'other' && node.text === 'export') imports.push(node);
    else if (node.kind === 'assign' && target.kind === 'member')
      addTo(attachments, rootOf(target).text, node);
    else if (node.kind === 'function' && part(node, 5) !== EMPTY)
      addTo(methods, part(part(node, 5), 1).text, node);
  }
  const outline = { members: membersOf(file.root), classes, imports, attachments, methods };
  outlines.set(file, outline);
  return outline;
}

export function definitionsIn(file: SourceFile | undefined, name: string): Definition[] {
  if (!file) return [];
  return (outlineOf(file).members.get(name) ?? []).map((node) => ({ file, node }));
}

export function classesIn(file: SourceFile, name: string): Definition[] {
  return (outlineOf(file).classes.get(name) ?? []).map((node) => ({ file, node }));
}

/** The modules that a file imports everything from. */
export function wildcardsOf(file: SourceFile): string[] {
  const isWildcard = (node: Node): boolean => part(node, 1).text === '*' && part(node, 2) === EMPTY;
  const imports = outlineOf(file).imports.map((node) => (node.kind === 'other' ? part(node, 0) : node));
  return imports.filter(isWildcard).map((node) => part(node, 0).text);
}
