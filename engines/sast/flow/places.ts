import { type Node, part } from '../syntax/node.js';
import { type Key, keyOf, readKey, writeKey } from './containers.js';
import { declaringNode } from './definitions.js';
import { store } from './environment.js';
import { identified, SELF, spend } from './frames.js';
import { readMember } from './members.js';
import { hasModifier } from './modules/outline.js';
import type { Frame, Value } from './state.js';
import { isTainted, withParts } from './value.js';
import { readName, readSelf, type Slot, slotOf } from './variables.js';

/** A variable, or a part of one. */
export interface Place {
  root: Node;
  slot: Slot;
  keys: Key[];
}

const MAX_KEYS = 8;
const TRANSPARENT = new Set(['&', '*', 'await', '?']);
/** Methods that give their receiver, so that a chain of them writes to where it began. */
const CHAINING = /^(?:[aA]ppend\w*|insert|unwrap|lock|borrow_mut|as_mut)$/;
const GETTER = /^(?:get|is)([A-Z])(\w*)$/;

export function propertyOf(accessor: string): string | undefined {
  const [, first, rest] = GETTER.exec(accessor.replace(/^set/, 'get')) ?? [];
  return first === undefined ? undefined : first.toLowerCase() + (rest ?? '');
}

function constantKey(frame: Frame, node: Node): Key {
  const { file, activation } = frame;
  const held =
    node.kind === 'name' ? activation.environment.values.get(slotOf(file, node).variable) : undefined;
  if (held) return keyOf(held);
  const value = file.names.constantOf(node);
  return typeof value === 'number' || typeof value === 'string' ? value : undefined;
}

/** The field under which the result of a call such as `request.getParameter("id")` is kept, once it is known. */
export function keyOfCall(frame: Frame, call: Node): string | undefined {
  const name = part(part(call, 0), 1).text;
  const keys = part(call, 1).children.map((argument) => constantKey(frame, argument));
  if (keys.includes(undefined)) return undefined;
  if (keys.length === 0) return frame.file.language === 'ruby' ? name : (propertyOf(name) ?? `${name}()`);
  return keys.length === 1 && frame.run.library.methods.get(name) === 'get'
    ? String(keys[0])
    : `${name}(${keys.join()})`;
}

/** `Settings.mode` is the variable that its own class calls `mode`. */
export function isStaticField(frame: Frame, member: Node): boolean {
  const { language, names } = frame.file;
  if ((language !== 'java' && language !== 'csharp') || part(member, 0).kind !== 'name') return false;
  const declaration = names.declarationOf(member);
  const owner = declaration && declaringNode(declaration);
  return owner?.kind === 'declare' && hasModifier(owner, 'static');
}

export function placeOf(frame: Frame, expression: Node): Place | undefined {
  const keys: Key[] = [];
  let node = expression;
  while (node.kind !== 'name' && keys.length <= MAX_KEYS) {
    const first = part(node, 0);
    if (node.kind === 'member' && isStaticField(frame, node)) node = part(node, 1);
    else if (node.kind === 'member' || node.kind === 'index') {
      keys.unshift(node.kind === 'member' ? part(node, 1).text : constantKey(frame, part(node, 1)));
      node = first;
    } else if (node.kind === 'call' && first.kind === 'member') {
      const isChained = CHAINING.test(part(first, 1).text);
      if (!isChained) keys.unshift(keyOfCall(frame, node));
      node = part(first, 0);
    } else if (node.kind === 'cast') node = part(node, 1);
    else if (node.kind === 'declare' || (node.kind === 'unary' && TRANSPARENT.has(node.text))) node = first;
    else if (node.kind === 'binary' && node.text === '<<') node = first;
    else return undefined;
  }
  if (node.kind !== 'name') return undefined;
  const slot = slotOf(frame.file, node);
  return { root: node, slot, keys: slot.field === undefined ? keys : [slot.field, ...keys] };
}

function setVariable(frame: Frame, { variable, scope }: Slot, value: Value): void {
  const { run, activation } = frame;
  store(run, activation.environment, variable, value);
  if (!scope && variable !== SELF && isTainted(value)) activation.globals.add(variable);
}

/** Shows a change to one object through every other name that it has. */
function updateAliases(frame: Frame, changed: Map<number, Value>, except: Slot): void {
  const { run, activation } = frame;
  const refreshed = (value: Value): Value => changed.get(value.identity) ?? withParts(value, refreshed);
  spend(run, activation.environment.values.size >> 1);
  for (const [variable, value] of activation.environment.values) {
    const current = variable === except.variable ? value : refreshed(value);
    if (current !== value) store(run, activation.environment, variable, current);
  }
}

function rootValue(frame: Frame, { root, slot }: Place): Value {
  if (slot.variable === SELF) return readSelf(frame, root);
  return frame.activation.environment.values.get(slot.variable) ?? readName(frame, root);
}

function partOf(frame: Frame, place: Place, container: Value, key: Key): Value {
  return typeof key === 'string'
    ? readMember(frame.run, place.root, container, key)
    : readKey(container, key);
}

function rewrite(
  frame: Frame,
  place: Place,
  change: (old: () => Value) => Value | undefined,
  isMutation: boolean,
): void {
  const changed = new Map<number, Value>();
  const rewritten = (read: () => Value, depth: number): Value | undefined => {
    let old: Value | undefined;
    const current = (): Value => (old ??= read());
    const isLast = depth === place.keys.length;
    const key = place.keys[depth];
    const inner = isLast ? change(current) : rewritten(() => partOf(frame, place, current(), key), depth + 1);
    if (!inner || (isLast && !isMutation)) return inner;
    const { identity } = current();
    const value = { ...(isLast ? inner : writeKey(current(), key, inner)), identity };
    if (identity !== 0) changed.set(identity, value);
    return value;
  };
  const value = rewritten(() => rootValue(frame, place), 0);
  if (!value) return;
  setVariable(frame, place.slot, identified(frame.run, value));
  if (changed.size > 0) updateAliases(frame, changed, place.slot);
}

/** Makes a place hold another value. */
export function assignPlace(frame: Frame, target: Node, value: Value): void {
  const place = placeOf(frame, target);
  if (place?.keys.length === 0) setVariable(frame, place.slot, identified(frame.run, value));
  else if (place) rewrite(frame, place, () => value, false);
}

/** Changes the object that a place holds. */
export function mutatePlace(frame: Frame, target: Node, change: (old: Value) => Value): void {
  const place = placeOf(frame, target);
  const ifChanged = (read: () => Value): Value | undefined => {
    const value = change(read());
    return value === read() ? undefined : value;
  };
  if (place) rewrite(frame, place, ifChanged, true);
}

/** Gives an object that is about to get a second name an identity, by which writes will find both. */
export function shared(frame: Frame, source: Node, value: Value): Value {
  if (value.identity !== 0 || value.constant !== undefined) return value;
  const place = source.kind === 'member' || source.kind === 'index' ? placeOf(frame, source) : undefined;
  if (!place || place.keys.includes(undefined) || isTainted(value) || value.pending || value.referents)
    return value;
  const named = identified(frame.run, value);
  rewrite(frame, place, () => named, false);
  return named;
}
