import { type Kind, type Node, part, type SourceFile } from '../syntax/node.js';
import { isDetached } from './bindings.js';

/** A file's nodes, found once for all patterns. Lists are in the tree's order. */
export interface FileIndex {
  byKind: Map<Kind, Node[]>;
  /** Every statement, nested ones after the one that holds them. */
  statements: Node[];
  /** For a statement or a block, the positions in `statements` of itself and all that it holds. */
  spans: Map<Node, { first: number; next: number }>;
  byHead: Map<Kind, Map<string, Node[]>>;
}

const indexes = new WeakMap<SourceFile, FileIndex>();

export function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

function buildIndex(root: Node): FileIndex {
  const index: FileIndex = { byKind: new Map(), statements: [], spans: new Map(), byHead: new Map() };
  function visit(node: Node, isStatement: boolean): void {
    if (node.kind === 'empty') return;
    const first = index.statements.length;
    if (node.kind !== 'list') append(index.byKind, node.kind, node);
    if (isStatement) index.statements.push(node);
    for (const child of node.children) visit(child, node.kind === 'block');
    if (isStatement || node.kind === 'block') index.spans.set(node, { first, next: index.statements.length });
  }
  visit(root, false);
  return index;
}

export function indexOf(file: SourceFile): FileIndex {
  let index = indexes.get(file);
  if (!index) indexes.set(file, (index = buildIndex(file.root)));
  return index;
}

export function nodesOfKind(file: SourceFile, kind: Kind): Node[] {
  return indexOf(file).byKind.get(kind) ?? [];
}

/** The last name of a member, or of what is called, made or annotated with. */
export function headOf(node: Node): Node {
  if (node.kind === 'call' || node.kind === 'new' || node.kind === 'annotation') return headOf(part(node, 0));
  return node.kind === 'member' ? part(node, 1) : node;
}

/** False for the name of a member or of a named argument, which is no variable. */
export function isReference(name: Node): boolean {
  const { parent } = name;
  if (parent?.kind === 'member') return parent.children[0] === name;
  return parent?.kind !== 'keyword' || parent.children[0] !== name;
}

export function isTarget(node: Node): boolean {
  const { parent } = node;
  return (parent?.kind === 'assign' || parent?.kind === 'declare') && parent.children[0] === node;
}

/** A name of the tree whose value is read. */
export function isVariableUse(node: Node): boolean {
  return node.kind === 'name' && !isDetached(node) && isReference(node) && !isTarget(node);
}

function groupByHead(file: SourceFile, kind: Kind): Map<string, Node[]> {
  const groups = new Map<string, Node[]>();
  for (const node of nodesOfKind(file, kind)) {
    const head = headOf(node);
    if (head.kind !== 'name' || (head === node && !isReference(head))) continue;
    append(groups, head.text, node);
    if (!isReference(head)) continue;
    for (const qualified of file.names.qualifiedNames(head)) {
      const last = qualified.slice(qualified.lastIndexOf('.') + 1);
      if (groups.get(last)?.at(-1) !== node) append(groups, last, node);
    }
  }
  return groups;
}

/** The nodes of a kind whose head is spelled so, or was imported under that name. */
export function nodesWithHead(file: SourceFile, kind: Kind, head: string): Node[] {
  const { byHead } = indexOf(file);
  let groups = byHead.get(kind);
  if (!groups) byHead.set(kind, (groups = groupByHead(file, kind)));
  return groups.get(head) ?? [];
}

/** A node and all below it, in the tree's order. */
export function subtreeOf(root: Node): Node[] {
  const nodes: Node[] = [];
  function visit(node: Node): void {
    if (node.kind !== 'empty') nodes.push(node);
    for (const child of node.children) visit(child);
  }
  visit(root);
  return nodes;
}

export function nodeInTree(node: Node): Node {
  return isDetached(node) && node.parent ? nodeInTree(node.parent) : node;
}
