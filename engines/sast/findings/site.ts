import { createHash } from 'node:crypto';
import { append, nodesOfKind } from '../match/file-index.js';
import type { Match } from '../match/match.js';
import { dottedName } from '../match/names.js';
import { isWithin } from '../match/ranges.js';
import { type Kind, type Node, part } from '../syntax/node.js';
import type { MaskedFile } from './masking.js';

/** Too little to tell one place from another. */
const TOO_PLAIN = new Set<Kind>(['name', 'member', 'string', 'number', 'boolean', 'null', 'regex']);
const SUBJECTS = new Set<Kind>(['call', 'new', 'assign', 'declare', 'parameter', 'annotation', 'pair']);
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
function subjectOf({ node: matched, bindings }: Match): Node {
  const isRun = matched.kind === 'list' || matched.kind === 'block';
  let node = isRun ? (matched.children[0] ?? matched) : matched;
  if (!TOO_PLAIN.has(node.kind) && ![...bindings.values()].includes(matched)) return node;
  while (node.parent && node.parent.kind !== 'block' && node.parent.kind !== 'array') {
    node = node.parent;
    if (SUBJECTS.has(node.kind) || node.parent?.parent?.kind === 'element') break;
  }
  return node;
}

/** The positions that lead from the subject down to the match. */
export function wayTo(match: Match): string {
  const subject = subjectOf(match);
  const positions: number[] = [];
  let node = match.node.kind === 'list' ? (match.node.children[0] ?? subject) : match.node;
  for (; node !== subject && node.parent && isWithin(node, subject); node = node.parent)
    positions.unshift(node.parent.children.indexOf(node));
  return positions.join('.');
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

export function enclosing(node: Node, kind: Kind): Node | undefined {
  let above = node.parent;
  while (above && above.kind !== kind) above = above.parent;
  return above;
}
