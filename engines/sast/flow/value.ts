import type { Constant } from '../syntax/node.js';
import type { Collection } from './library/behaviour.js';
import type { Doubt, Proof, Proofs, Referent, Value } from './state.js';
import { type Mask, NO_TAINTS, rulesOf, type Taint, type Taints, unite, without } from './taint.js';
import { joinTexts } from './text.js';

/** Deeper parts merge into their holder, which taints all its fields: `self.store.data[kind][id].name` must fit. */
const MAX_DEPTH = 6;
const MAX_ENTRIES = 48;
const MAX_SIZE = 120;
const MAX_DOUBTS = 6;
const MAX_REFERENTS = 8;

const loosenings = new WeakMap<Value, Value>();

export const UNKNOWN: Value = {
  own: NO_TAINTS,
  taints: NO_TAINTS,
  constant: undefined,
  isLiteral: false,
  text: undefined,
  regex: undefined,
  collection: undefined,
  fields: undefined,
  items: undefined,
  rest: undefined,
  depth: 0,
  size: 1,
  identity: 0,
  type: undefined,
  referents: undefined,
  pending: undefined,
  doubts: undefined,
  proofs: undefined,
  vetted: 0n,
};

/** Spelled out: a spread costs several times as much, and gives values hidden classes that slow down every read. */
function copyOf(value: Value): Value {
  return {
    own: value.own,
    taints: value.taints,
    constant: value.constant,
    isLiteral: value.isLiteral,
    text: value.text,
    regex: value.regex,
    collection: value.collection,
    fields: value.fields,
    items: value.items,
    rest: value.rest,
    depth: value.depth,
    size: value.size,
    identity: value.identity,
    type: value.type,
    referents: value.referents,
    pending: value.pending,
    doubts: value.doubts,
    proofs: value.proofs,
    vetted: value.vetted,
  };
}

/** A copy with other facts. To change its parts, use `reshaped`. */
export function altered(value: Value, changes: Partial<Value>): Value {
  return Object.assign(copyOf(value), changes);
}

export function constant(value: Constant): Value {
  const known = copyOf(UNKNOWN);
  known.constant = value;
  known.isLiteral = true;
  if (typeof value === 'string') known.text = value;
  return known;
}

export function isTainted(value: Value): boolean {
  return value.taints.length > 0;
}

export function tainted(taints: Taints, doubts?: readonly Doubt[]): Value {
  if (taints.length === 0 && !doubts) return UNKNOWN;
  const value = copyOf(UNKNOWN);
  value.own = value.taints = taints;
  value.doubts = doubts;
  return value;
}

function uniteLists<Item>(
  known: readonly Item[] | undefined,
  added: readonly Item[] | undefined,
  limit: number,
  keyOf: (item: Item) => unknown,
): readonly Item[] | undefined {
  if (!known || !added || known === added) return known ?? added;
  if (known.length >= limit) return known;
  const fresh = added.filter((item) => !known.some((other) => keyOf(other) === keyOf(item)));
  return fresh.length === 0 ? known : [...known, ...fresh].slice(0, limit);
}

export function uniteDoubts(known: Value['doubts'], added: Value['doubts']): Value['doubts'] {
  return uniteLists(known, added, MAX_DOUBTS, (doubt) => doubt.node);
}

function keyOfReferent({ definition }: Referent): unknown {
  return 'node' in definition ? definition.node : definition.path;
}

/** Something computed from the given values, in a way that is not known. */
export function derived(values: readonly Value[], cleared: Mask = 0n): Value {
  let taints = NO_TAINTS;
  let doubts: Value['doubts'];
  for (const value of values) {
    taints = unite(taints, value.taints);
    doubts = uniteDoubts(doubts, value.doubts);
  }
  return tainted(cleared === 0n ? taints : without(taints, cleared), doubts);
}

export function partsOf(value: Value): Value[] {
  const parts = [...(value.fields?.values() ?? []), ...(value.items ?? [])];
  if (value.rest) parts.push(value.rest);
  return parts;
}

function mapParts(value: Value, change: (part: Value) => Value): Partial<Value> | undefined {
  let isChanged = false;
  const changed = (part: Value): Value => {
    const result = change(part);
    isChanged ||= result !== part;
    return result;
  };
  let fields: Map<string, Value> | undefined;
  for (const [key, field] of value.fields ?? []) {
    const result = changed(field);
    if (result !== field) (fields ??= new Map(value.fields)).set(key, result);
  }
  const parts = {
    fields: fields ?? value.fields,
    items: value.items?.map(changed),
    rest: value.rest && changed(value.rest),
  };
  return isChanged ? parts : undefined;
}

function truncated(value: Value, depth: number): Value {
  if (value.depth <= depth) return value;
  if (depth > 0) return withParts(value, (part) => truncated(part, depth - 1));
  return altered(value, {
    own: value.taints,
    fields: undefined,
    items: undefined,
    rest: undefined,
    depth: 0,
    size: 1,
  });
}

/** A copy with some things changed, and with what follows from its parts worked out again. */
export function reshaped(value: Value, changes: Partial<Value>): Value {
  const result = altered(value, changes);
  if (result.items && result.items.length > MAX_ENTRIES) {
    result.rest = joinAll(result.items);
    result.items = undefined;
  }
  if (result.fields && result.fields.size > MAX_ENTRIES) {
    const entries = [...result.fields];
    // Taint is the last thing to lose its key.
    entries.sort(([, a], [, b]) => Number(isTainted(b)) - Number(isTainted(a)));
    const spilled = entries.splice(MAX_ENTRIES).map(([, field]) => field);
    result.rest = joinAll(result.rest ? [result.rest, ...spilled] : spilled);
    result.fields = new Map(entries);
  }
  result.taints = result.own;
  result.depth = 0;
  result.size = 1;
  for (const part of partsOf(result)) {
    result.taints = unite(result.taints, part.taints);
    result.doubts = uniteDoubts(result.doubts, part.doubts);
    result.depth = Math.max(result.depth, part.depth + 1);
    result.size += part.size;
  }
  return truncated(result, result.size > MAX_SIZE ? result.depth - 1 : MAX_DEPTH);
}

/** The same value, unless `change` alters one of its fields or elements. */
export function withParts(value: Value, change: (part: Value) => Value): Value {
  const parts = value.depth > 0 ? mapParts(value, change) : undefined;
  return parts ? reshaped(value, parts) : value;
}

export function listOf(items: readonly Value[], collection: Collection = 'list'): Value {
  return reshaped(UNKNOWN, { collection, items, isLiteral: items.every((item) => item.isLiteral) });
}

export function withTaints(value: Value, taints: Taints): Value {
  const own = unite(value.own, taints);
  if (own === value.own) return value;
  return altered(value, { own, taints: unite(value.taints, taints), constant: undefined, isLiteral: false });
}

/** Changes every taint, in a fixed order. */
export function mapTaints(value: Value, change: (taint: Taint) => Taint): Value {
  if (!isTainted(value)) return value;
  const own = value.own.map(change);
  if (value.depth === 0) return altered(value, { own, taints: own });
  return reshaped(value, { own, ...mapParts(value, (part) => mapTaints(part, change)) });
}

export function cleaned(value: Value, rules: Mask): Value {
  if ((rulesOf(value.taints) & rules) === 0n) return value;
  const own = without(value.own, rules);
  return reshaped(value, { own, ...mapParts(value, (part) => cleaned(part, rules)) });
}

/** For a value that unseen code may have changed: no branch is decided by it, but it still holds literals. */
export function loosened(value: Value): Value {
  if (value.constant !== undefined) return altered(value, { constant: undefined });
  if (value.depth === 0) return value;
  const loose = loosenings.get(value) ?? withParts(value, loosened);
  loosenings.set(value, loose).set(loose, loose);
  return loose;
}

/** Without what only holds in the call that made it. */
export function detached(value: Value): Value {
  const inner = withParts(value, detached);
  return inner.identity === 0 && !inner.proofs ? inner : altered(inner, { identity: 0, proofs: undefined });
}

/** A field that is not listed, or an element at a position that is not. */
export function unlisted(value: Value): Value {
  if (!value.rest) return tainted(value.own, value.depth === 0 ? value.doubts : undefined);
  return withTaints(loosened(value.rest), value.own);
}

export function commonProofs(first: readonly Proof[], second: readonly Proof[]): Proof[] {
  return first.flatMap((proof) => {
    const twin = second.find((other) => isSameCode(other.place, proof.place));
    return twin ? [{ ...proof, rules: proof.rules & twin.rules }] : [];
  });
}

function isSameCode(a: Proof['place'], b: Proof['place']): boolean {
  if (a.kind !== b.kind || a.text !== b.text || a.children.length !== b.children.length) return false;
  return a.children.every((child, at) => isSameCode(child, b.children[at] ?? child));
}

/** `ok = false` on one path and `ok = isValid(x)` on the other still says something when it is true. */
function joinProofs(a: Value, b: Value): Proofs | undefined {
  if (a.proofs === b.proofs) return a.proofs;
  const [proven, other] = a.proofs ? [a.proofs, b] : [b.proofs, a];
  if (!proven || other.constant === undefined) return undefined;
  if (other.constant) return proven.whenTrue.length > 0 ? { ...proven, whenTrue: [] } : proven;
  return proven.whenFalse.length > 0 ? { ...proven, whenFalse: [] } : proven;
}

function joinFields(a: Value, b: Value): Value['fields'] {
  if (a.fields === b.fields) return a.fields;
  let joined: Map<string, Value> | undefined;
  const isFull = (a.fields?.size ?? 0) >= MAX_ENTRIES;
  for (const key of new Set([...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])])) {
    const known = a.fields?.get(key);
    if (!known && isFull && b.fields?.get(key)?.taints.length === 0) continue;
    const field = join(known ?? unlisted(a), b.fields?.get(key) ?? unlisted(b));
    if (field !== known) (joined ??= new Map(a.fields)).set(key, field);
  }
  return joined ?? a.fields;
}

function joinElements(a: Value, b: Value): Pick<Value, 'items' | 'rest'> {
  if (a.items && a.items.length === b.items?.length && !a.rest && !b.rest) {
    const items = a.items.map((item, at) => join(item, b.items?.[at] ?? item));
    return { items: items.every((item, at) => item === a.items?.[at]) ? a.items : items, rest: undefined };
  }
  const elements = [a.rest, ...(a.items ?? []), b.rest, ...(b.items ?? [])].filter((each) => !!each);
  return { items: undefined, rest: elements.length > 0 ? joinAll(elements) : undefined };
}

function agreed<Fact>(a: Fact | undefined, b: Fact | undefined): Fact | undefined {
  return a === b ? a : undefined;
}

function joinTypes(a: Value, b: Value): Value['type'] {
  if (!a.type || !b.type) return a.type ?? b.type;
  if (!a.type.isExact || (b.type.isExact && a.type.node.text === b.type.node.text)) return a.type;
  return { ...a.type, isExact: false };
}

/** A value that may be either. Gives `a` itself when that already covers `b`, which is how loops see that they are done. */
export function join(a: Value, b: Value): Value {
  if (a === b) return a;
  const changes: Partial<Value> = {
    own: unite(a.own, b.own),
    constant: agreed(a.constant, b.constant),
    isLiteral: a.isLiteral && b.isLiteral,
    text: joinTexts(a.text, b.text),
    regex: agreed(a.regex, b.regex),
    collection: a.collection ?? b.collection,
    type: joinTypes(a, b),
    referents: uniteLists(a.referents, b.referents, MAX_REFERENTS, keyOfReferent),
    pending: a.pending ?? b.pending,
    doubts: uniteDoubts(a.doubts, b.doubts),
    proofs: joinProofs(a, b),
    vetted: a.vetted & b.vetted,
  };
  if (a.depth > 0 || b.depth > 0 || a.items || b.items)
    Object.assign(changes, joinElements(a, b), { fields: joinFields(a, b) });
  const isCovered = JOINED.every((key) => !(key in changes) || changes[key] === a[key]);
  return isCovered ? a : reshaped(a, changes);
}

const JOINED = [
  'own',
  'constant',
  'isLiteral',
  'text',
  'regex',
  'collection',
  'type',
  'referents',
  'pending',
  'doubts',
  'proofs',
  'vetted',
  'items',
  'rest',
  'fields',
] as const;

export function joinAll(values: readonly Value[]): Value {
  return values.length === 0 ? UNKNOWN : values.reduce((joined, value) => join(joined, value));
}
