import { createHash } from 'node:crypto';
import { append, nodesOfKind } from '../match/file-index.js';
import type { Match } from '../match/match.js';
import { dottedName } from '../match/names.js';
import { type Kind, type Node, part } from '../syntax/node.js';
import type { MaskedFile } from './masking.js';

/** Parts of something larger: a finding on one of them is a finding on the call or statement around it. */
const HOLDERS = new Set<Kind>(['list', 'keyword', 'spread', 'pair']);
const TOO_PLAIN = new Set<Kind>(['name', 'member', 'string', 'number', 'boolean', 'null', 'regex']);
const LONGEST_UNHASHED = 100;

interface Shapes {
  ofNode: Map<Node, string>;
  /** For each kind, the nodes that share an enclosing symbol and a shape. */
  alike: Map<Kind, Map<string, Node[]>>;
}

const shapesByFile = new WeakMap<MaskedFile, Shapes>();

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function isMasked(node: Node, { file, text }: MaskedFile): boolean {
  return text.slice(node.start, node.end) !== file.text.slice(node.start, node.end);
}

function nameOfDefinition(node: Node): Node {
  const { parent } = node;
  const isGiven = parent?.kind === 'declare' || parent?.kind === 'assign' || parent?.kind === 'pair';
  return part(node, 0).kind === 'empty' && isGiven ? part(parent, 0) : part(node, 0);
}

/** The classes and functions around a node, as `Outer.method`. */
export function symbolOf(node: Node, masked: MaskedFile): string {
  const names: string[] = [];
  for (let above = node.parent; above; above = above.parent) {
    if (above.kind !== 'function' && above.kind !== 'class') continue;
    const receiverType = part(part(above, 5), 1);
    for (const name of [nameOfDefinition(above), receiverType]) {
      const text = dottedName(name) ?? (name.kind === 'string' ? name.text : '');
      if (text !== '' && !isMasked(name, masked)) names.unshift(text.slice(0, 100));
    }
  }
  return names.slice(-6).join('.');
}

/** The syntax without its layout, its nested blocks and its secrets. */
function shapeOf(node: Node, masked: MaskedFile, shapes: Shapes): string {
  if (node.kind === 'block' || node.kind === 'empty') return node.kind;
  let shape = shapes.ofNode.get(node);
  if (shape !== undefined) return shape;
  if (node.children.length > 0)
    shape = `${node.kind} ${node.text}(${node.children.map((child) => shapeOf(child, masked, shapes)).join()})`;
  else
    shape = `${node.kind} ${isMasked(node, masked) ? '*' : JSON.stringify(node.text.replace(/\s+/g, ' '))}`;
  if (shape.length > LONGEST_UNHASHED) shape = digest(shape);
  shapes.ofNode.set(node, shape);
  return shape;
}

/** The code that names a finding: the whole call for one of its arguments, the first of several statements. */
function subjectOf(match: Match): Node {
  let node = match.node;
  if (node.kind === 'list' || node.kind === 'block') node = node.children[0] ?? node;
  while (node.parent && node.parent.kind !== 'block') {
    const { parent } = node;
    const isPart = TOO_PLAIN.has(node.kind) || HOLDERS.has(node.kind) || HOLDERS.has(parent.kind);
    if (!isPart && parent.kind !== 'assign') break;
    node = parent;
    if (node.kind === 'call' || node.kind === 'new') break;
  }
  return node;
}

/** A regular expression's match that is no node of its own, such as a comment. */
function isLooseText({ node, start, end }: Match): boolean {
  return node.kind === 'block' && (start !== node.start || end !== node.end);
}

function looseTextKey({ start, end }: Match, { text }: MaskedFile): string {
  const matched = text.slice(start, end);
  const earlier = matched === '' ? 0 : text.slice(0, start).split(matched).length - 1;
  return `${digest(matched.replace(/[\s"'`*]/g, ''))}|${earlier}`;
}

/**
 * Names a place in a file without a line number: the enclosing symbol, the code's shape, and which of the equal
 * pieces of code in that symbol it is. It depends on that file alone, so every unit that sees the place agrees.
 */
export function siteOf(match: Match, masked: MaskedFile): string {
  const shapes = shapesByFile.get(masked) ?? { ofNode: new Map(), alike: new Map() };
  shapesByFile.set(masked, shapes);
  if (isLooseText(match)) return `${symbolOf(match.node, masked)}|${looseTextKey(match, masked)}`;
  const subject = subjectOf(match);
  const keyOf = (node: Node): string => `${symbolOf(node, masked)}|${digest(shapeOf(node, masked, shapes))}`;
  let alike = shapes.alike.get(subject.kind);
  if (!alike) {
    shapes.alike.set(subject.kind, (alike = new Map()));
    for (const node of nodesOfKind(masked.file, subject.kind)) append(alike, keyOf(node), node);
  }
  const key = keyOf(subject);
  const ordinal = Math.max(0, alike.get(key)?.indexOf(subject) ?? 0);
  return `${key}|${ordinal}`;
}

export function statementOf(node: Node): Node {
  let statement = node;
  while (statement.kind !== 'block' && statement.parent && statement.parent.kind !== 'block')
    statement = statement.parent;
  return statement;
}
