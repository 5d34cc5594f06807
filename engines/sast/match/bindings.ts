import type { Kind, Node, SourceFile } from '../syntax/node.js';
import type { Bindings } from './match.js';

/** Bindings while a pattern is being matched: a list that alternatives share the tail of. */
export type Env = { name: string; node: Node; rest: Env } | null;

/** No way to match. */
export const NONE: readonly Env[] = [];

export const NO_BINDINGS: Bindings = new Map();

export function bindingsOf(env: Env): Bindings {
  if (!env) return NO_BINDINGS;
  const bindings = new Map<string, Node>();
  for (let link: Env = env; link; link = link.rest) bindings.set(link.name, link.node);
  return bindings;
}

const detached = new WeakSet<Node>();

/** A node that is not in the tree, such as a string's content or a name as imported. It stands within `parent`. */
export function detachedNode(kind: Kind, text: string, parent: Node, children: Node[] = []): Node {
  const node = { kind, text, children, start: parent.start, end: parent.end, parent };
  detached.add(node);
  return node;
}

/** A piece of text as a binding. It is a `name`, so that it unifies with an identifier of the same spelling. */
export function textNode(text: string, parent: Node, start: number, end: number): Node {
  return Object.assign(detachedNode('name', text, parent), { start, end });
}

export function isDetached(node: Node): boolean {
  return detached.has(node);
}

/** Consecutive nodes as one. `parent` gives an empty run its place. */
export function runOf(children: Node[], parent: Node): Node {
  const start = children[0]?.start ?? parent.end;
  return { kind: 'list', text: '', children, start, end: children.at(-1)?.end ?? start, parent };
}

/** What a metavariable's conditions see. Never for display: it is not masked. */
export function textOf(node: Node, file: SourceFile): string {
  return isDetached(node) && node.text !== '' ? node.text : file.text.slice(node.start, node.end);
}

function isSameVariable(a: Node, b: Node, file: SourceFile): boolean {
  // Two definitions of one name are two variables, yet a rule about duplicates must find them alike.
  if (isDetached(a) || isDetached(b) || [a, b].every(({ parent }) => parent?.kind === 'function'))
    return true;
  const declaration = file.names.declarationOf(a);
  return !declaration || (file.names.declarationOf(b) ?? declaration) === declaration;
}

function isValueOf(literal: Node, variable: Node, file: SourceFile): boolean {
  if (variable.kind !== 'name' || !/^(?:string|number|boolean|null)$/.test(literal.kind)) return false;
  if (isDetached(variable)) return literal.kind === 'string' && literal.text === variable.text;
  const value = file.names.constantOf(variable);
  return value !== undefined && value === file.names.constantOf(literal);
}

/** Equal syntax, in which equal names are also the same variable. */
export function isSameCode(a: Node, b: Node, file: SourceFile): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return isValueOf(a, b, file) || isValueOf(b, a, file);
  if (a.children.length !== b.children.length) return false;
  if (a.text !== b.text && a.kind !== 'member') return false;
  if (a.kind === 'name') return isSameVariable(a, b, file);
  // Each function has its own variables.
  if (a.kind === 'function') return textOf(a, file) === textOf(b, file);
  return a.children.every((child, position) => {
    const other = b.children[position];
    return other !== undefined && isSameCode(child, other, file);
  });
}

export function bind(name: string, node: Node, env: Env, file: SourceFile): readonly Env[] {
  if (name === '$_' || name === '$..._') return [env];
  for (let link = env; link; link = link.rest)
    if (link.name === name) return isSameCode(link.node, node, file) ? [env] : NONE;
  return [{ name, node, rest: env }];
}
