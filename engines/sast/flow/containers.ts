import type { Value } from './state.js';
import {
  altered,
  isTainted,
  join,
  joinAll,
  loosened,
  partsOf,
  reshaped,
  UNKNOWN,
  unlisted,
} from './value.js';

/** Undefined stands for a key or position that is not constant. */
export type Key = string | number | undefined;

/** The field in which a map keeps the taint of its keys. */
const KEYS = '\0keys';

export function keyOf(value: Value): Key {
  const { constant } = value;
  if (constant === undefined || isTainted(value)) return undefined;
  return typeof constant === 'number' ? constant : String(constant);
}

function positionIn(items: readonly Value[], key: Key): number | undefined {
  if (typeof key !== 'number') return undefined;
  const position = key < 0 ? items.length + key : key;
  return Number.isInteger(position) && position >= 0 ? position : undefined;
}

/** Any one of the elements, or of a map's values. */
export function anyElement(container: Value): Value {
  const parts = partsOf(container).filter((part) => part !== container.fields?.get(KEYS));
  if (parts.length === 0) return unlisted(container);
  const element = loosened(joinAll(parts));
  return container.own.length > 0 ? join(element, unlisted(container)) : element;
}

export function anyKey(container: Value): Value {
  const keys = container.fields?.get(KEYS) ?? UNKNOWN;
  return join(keys, unlisted(altered(container, { rest: undefined })));
}

export function readKey(container: Value, key: Key): Value {
  if (key === undefined) return anyElement(container);
  const position = container.items && positionIn(container.items, key);
  const known = position === undefined ? container.fields?.get(String(key)) : container.items?.[position];
  return known ?? unlisted(container);
}

/** Forgets the order of the elements. */
export function shuffled(container: Value): Value {
  if (!container.items) return container;
  const elements = container.rest ? [container.rest, ...container.items] : container.items;
  return reshaped(container, { items: undefined, rest: elements.length > 0 ? joinAll(elements) : undefined });
}

function changed(container: Value, added: Value, changes: Partial<Value>): Value {
  const isLiteral = container.isLiteral && added.isLiteral;
  return reshaped(container, Object.assign(changes, { isLiteral, constant: undefined, proofs: undefined }));
}

export function addAnywhere(container: Value, element: Value): Value {
  const loose = shuffled(container);
  return changed(loose, element, { rest: loose.rest ? join(loose.rest, element) : element });
}

export function writeKey(container: Value, key: Key, element: Value): Value {
  if (key === undefined) {
    const entries = [...(container.fields ?? [])];
    const fields = new Map(entries.map(([name, field]) => [name, join(field, element)]));
    return addAnywhere(altered(container, { fields: container.fields && fields }), element);
  }
  const { items } = container;
  const position = items && positionIn(items, key);
  if (items && position !== undefined && position <= items.length)
    return changed(container, element, { items: items.toSpliced(position, 1, element) });
  const base = typeof key === 'number' ? shuffled(container) : container;
  return changed(base, element, { fields: new Map(base.fields).set(String(key), element) });
}

export function writeEntry(container: Value, key: Value, element: Value): Value {
  const written = writeKey(container, keyOf(key), element);
  if (keyOf(key) !== undefined) return written;
  const keys = join(written.fields?.get(KEYS) ?? key, key);
  return changed(written, key, { fields: new Map(written.fields).set(KEYS, keys) });
}

/** Elements that were written by number into a list of unknown length lose their place when it shifts. */
function unpositioned(container: Value): Value {
  if (!container.fields) return container;
  const entries = [...container.fields];
  const moved = entries.filter(([key]) => /^\d+$/.test(key)).map(([, field]) => field);
  const fields = new Map(entries.filter(([key]) => !/^\d+$/.test(key)));
  return moved.reduce(addAnywhere, reshaped(container, { fields }));
}

/** At the end if the position is `Infinity`. */
export function insert(container: Value, position: Key, elements: readonly Value[]): Value {
  const { items } = container;
  const at = items && (position === Infinity ? items.length : positionIn(items, position));
  if (!items || at === undefined) return elements.reduce(addAnywhere, unpositioned(container));
  return changed(container, joinAll(elements), { items: items.toSpliced(at, 0, ...elements) });
}

export function removeKey(container: Value, key: Key): Value {
  const { items, fields } = container;
  const position = items && positionIn(items, key);
  if (items && position !== undefined && container.collection === 'list')
    return reshaped(container, { items: items.toSpliced(position, 1) });
  if (container.collection === 'list' || container.collection === 'set')
    return shuffled(unpositioned(container));
  if (key === undefined || (!fields?.has(String(key)) && container.own.length === 0)) return container;
  return reshaped(container, { fields: new Map(fields).set(String(key), UNKNOWN) });
}

/** Adds all that `added` holds, as a spread, `addAll` or `update` does. */
export function merge(container: Value, added: Value): Value {
  if (container.collection === 'list' || container.collection === 'set') {
    const isExact = added.items && added.own.length === 0;
    return isExact
      ? insert(container, Infinity, added.items ?? [])
      : addAnywhere(container, anyElement(added));
  }
  const hidden = unlisted(added);
  let merged = container;
  if (isTainted(hidden) || hidden.doubts) merged = writeKey(merged, undefined, hidden);
  else if (!added.isLiteral) merged = altered(loosened(merged), { isLiteral: false });
  for (const item of added.items ?? []) merged = addAnywhere(merged, item);
  for (const [key, field] of added.fields ?? []) merged = writeKey(merged, key, field);
  return merged;
}

export function emptied(container: Value): Value {
  const { collection, identity, type } = container;
  return altered(UNKNOWN, { collection, identity, type, items: collection === 'list' ? [] : undefined });
}
