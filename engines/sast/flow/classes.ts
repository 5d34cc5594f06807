import { EMPTY, lastName, type Node, part, type SourceFile } from '../syntax/node.js';
import { valueOfExpression } from './definitions.js';
import { settle } from './doubts.js';
import { enclosing, ownerOf, receiverOf } from './frames.js';
import { type Definition, firstFound, isDefinition } from './modules/definition.js';
import { goImplementations } from './modules/go-implementations.js';
import { goMethods } from './modules/go.js';
import { distantMethods, implementationsOf, subclassesIn } from './modules/implementations.js';
import { classesIn, membersOf, outlineOf } from './modules/outline.js';
import type { Run, TypeHint, Value } from './state.js';
import { altered, UNKNOWN } from './value.js';

const MAX_INHERITANCE = 8;
const MAX_IMPLEMENTATIONS = 6;
const PLACEHOLDER = /NotImplemented|UnsupportedOperation|unimplemented!|todo!|^\s*(?:pass|\.\.\.)\s*$/;
const MIXINS = new Set(['include', 'extend', 'prepend']);

export function nameOfClass(definition: Definition): string {
  return lastName(part(definition.node, 0));
}

/** The classes that a value stands for; in JavaScript, also functions that are used as classes. */
function classesAmong(value: Value): Definition[] {
  return (value.referents ?? []).map(({ definition }) => definition).filter(isDefinition);
}

export function classesOf(run: Run, { file, node }: Pick<TypeHint, 'file' | 'node'>): Definition[] {
  if (node.kind === 'class' || node.kind === 'function') return [{ file, node }];
  const written = node.kind === 'index' ? part(node, 0) : node;
  if (written.kind !== 'name' && written.kind !== 'member') return [];
  const local = written.kind === 'name' ? classesIn(file, written.text) : [];
  if (local.length > 0) return local;
  return classesAmong(settle(run, valueOfExpression(run, file, written))).filter(
    (each) => each.node.kind === 'class',
  );
}

/** What is known of the receiver in a method that anyone may call. */
export function selfOf(file: SourceFile, definition: Node): Value {
  const receiver = file.language === 'go' ? receiverOf(definition, 'go') : undefined;
  const node = receiver ? part(receiver, 1) : enclosing(definition, 'class');
  if (node) return altered(UNKNOWN, { type: { file, node, isExact: false } });
  const literal = definition.parent?.kind === 'pair' ? definition.parent.parent : undefined;
  return literal ? altered(UNKNOWN, { type: { file, node: literal, isExact: true } }) : UNKNOWN;
}

export function basesOf(run: Run, definition: Definition): Definition[] {
  const { file, node } = definition;
  if (node.kind !== 'class') return [];
  const mixins = part(node, 2).children.filter(
    (each) => each.kind === 'call' && MIXINS.has(part(each, 0).text),
  );
  const written = [
    ...mixins.flatMap((each) => part(each, 1).children),
    ...piecesOf(definition).flatMap((piece) => part(piece.node, 1).children),
  ];
  return written.flatMap((base) => classesOf(run, { file, node: base })).filter((base) => base.node !== node);
}

/** `Store.prototype.find = …` and `Store.find = …`. */
function attachedTo({ file, node }: Definition, name: string): Definition[] {
  const owner = part(node, 0).text || part(node.parent ?? EMPTY, 0).text;
  return (outlineOf(file).attachments.get(owner) ?? []).flatMap((assignment) => {
    const [key, value] = [lastName(part(assignment, 0)), part(assignment, 1)];
    if (key === 'prototype') return [{ file, node: value, key: name }];
    return key === name ? [{ file, node: value }] : [];
  });
}

/** Rust spreads a type over `impl` blocks, and Ruby and C# may reopen one. */
function piecesOf(definition: Definition): Definition[] {
  const isSpread = ['rust', 'ruby', 'csharp'].includes(definition.file.language);
  const pieces = isSpread ? classesIn(definition.file, nameOfClass(definition)) : [];
  return pieces.length > 0 ? pieces : [definition];
}

/** Rails's `scope :named, ->(name) { … }` defines a class method. */
function scopesIn(bodies: Node[], name: string): Node[] {
  const calls = bodies.flatMap((body) => body.children).filter((each) => part(each, 0).text === 'scope');
  return calls
    .map((call) => part(call, 1))
    .filter((args) => part(args, 0).text === name)
    .map((args) => part(args, 1));
}

function ownMembers(run: Run, definition: Definition, name: string): Definition[] {
  const { file, node } = definition;
  const bodies = node.kind === 'class' ? piecesOf(definition).map((piece) => part(piece.node, 2)) : [];
  const members = bodies
    .flatMap((body) => membersOf(body).get(name) ?? [])
    .map((each) => ({ file, node: each }));
  if (members.length > 0) return members;
  const isStandard = run.library.methods.has(name);
  if (file.language === 'rust') return isStandard ? [] : distantMethods(run.shelf, definition, name);
  if (file.language === 'ruby') return scopesIn(bodies, name).map((each) => ({ file, node: each }));
  return file.language === 'go'
    ? goMethods(run.shelf, file, nameOfClass(definition), name)
    : attachedTo(definition, name);
}

/** The first thing that `search` finds in the classes, or else in what they inherit from. */
export function inherited<Found>(
  run: Run,
  classes: Definition[],
  search: (definition: Definition) => Found[],
  seen = new Set<Node>(),
): Found[] {
  const fresh = classes.filter(({ node }) => !seen.has(node));
  if (seen.size > 4 * MAX_INHERITANCE) return [];
  for (const { node } of fresh) seen.add(node);
  const own = firstFound(fresh, search);
  return own.length > 0 ? own : firstFound(fresh, (each) => inherited(run, basesOf(run, each), search, seen));
}

export function findMembers(run: Run, classes: Definition[], name: string): Definition[] {
  return inherited(run, classes, (definition) => ownMembers(run, definition, name));
}

/** A method that only names what subclasses are to do. */
export function isAbstract({ file, node }: Definition): boolean {
  if (node.kind !== 'function') return false;
  const body = part(node, 2);
  if (body === EMPTY) return true;
  const last = body.children.at(-1);
  return (
    !!ownerOf(node) &&
    body.children.length <= 2 &&
    !!last &&
    PLACEHOLDER.test(file.text.slice(last.start, last.end))
  );
}

function overrides(run: Run, type: Definition, name: string, isNeeded: boolean): Definition[] {
  const { file } = type;
  if (file.language === 'go') return isNeeded ? goImplementations(run.shelf, type, name) : [];
  const near = subclassesIn(file, nameOfClass(type));
  const subclasses = isNeeded && near.length === 0 ? implementationsOf(run.shelf, type) : near;
  return subclasses.flatMap((each) =>
    isNeeded ? findMembers(run, [each], name) : ownMembers(run, each, name),
  );
}

/** The members that an instance may have under a name: declared, inherited, or given by an implementation. */
export function instanceMembers(run: Run, hint: TypeHint, name: string): Definition[] {
  if (run.shelf.isClosed) return searchInstance(run, hint, name);
  const known = run.members.get(hint.node) ?? new Map<string, Definition[]>();
  const key = `${name} ${hint.isExact}`;
  const members = known.get(key) ?? searchInstance(run, hint, name);
  run.members.set(hint.node, known.set(key, members));
  return members;
}

function searchInstance(run: Run, hint: TypeHint, name: string): Definition[] {
  const classes = classesOf(run, hint);
  const declared = findMembers(run, classes, name);
  const isMethod = declared.some(({ node }) => node.kind === 'function');
  if (hint.isExact || !isMethod) return declared;
  const isNeeded = declared.some(isAbstract);
  const others = classes
    .flatMap((type) => overrides(run, type, name, isNeeded))
    .filter((each) => !isAbstract(each));
  return [...declared, ...others.slice(0, MAX_IMPLEMENTATIONS)];
}

export function isEnumeration(run: Run, hint: TypeHint): boolean {
  return classesOf(run, hint).some(({ file, node }) => {
    // A Rust variant can hold anything.
    if (node.text === 'enum')
      return file.language !== 'rust' || !/[({][^]*[({]/.test(file.text.slice(node.start, node.end));
    return (
      file.language === 'python' &&
      part(node, 1).children.some((base) => /Enum$|Choices$/.test(lastName(base)))
    );
  });
}
