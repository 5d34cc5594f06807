import type { Place } from '../../core/observation.js';
import {
  distinct,
  isResourceView,
  list,
  numberOf,
  referenceTo,
  scalar,
  sortedEntries,
  textOf,
  unknown,
} from '../evaluation/values.js';
import type { List, Value } from '../value.js';
import { fail } from './scope.js';

/** In a loop, a set's keys are its items. */
interface ValueSet extends List {
  isSet: true;
}

export function setOf(items: Value[], at: Place, isOpen = false): ValueSet {
  const sorted = distinct(items);
  if (sorted.every((item) => item.kind === 'scalar' && typeof item.value === 'string'))
    sorted.sort((a, b) => ((textOf(a) ?? '') < (textOf(b) ?? '') ? -1 : 1));
  return { ...list(sorted, at, isOpen), isSet: true };
}

/** The keys and values that a loop visits. What may be missing is one more pair, of unknowns. */
export function pairsOf(collection: Value): { key: Value; value: Value; isCertain: boolean }[] {
  if (collection.kind === 'scalar') fail();
  const { at } = collection;
  if (collection.kind === 'unknown')
    return [{ key: unknown(at), value: unknown(at, [collection]), isCertain: false }];
  const pairs =
    collection.kind === 'mapping'
      ? sortedEntries(collection).map(([key, value]) => ({
          key: scalar(key, value.at),
          value,
          isCertain: true,
        }))
      : collection.items.map((value, index) => {
          const position = collection.isOpen ? unknown(at) : scalar(index, at);
          return { key: 'isSet' in collection ? value : position, value, isCertain: true };
        });
  return collection.isOpen ? [...pairs, { key: unknown(at), value: unknown(at), isCertain: false }] : pairs;
}

/** `collection[key]`, or undefined where there is certainly no such element. */
export function findElement(collection: Value, key: Value, at: Place): Value | undefined {
  if (collection.kind === 'scalar') return undefined;
  if (collection.kind === 'unknown' || key.kind === 'unknown') return unknown(at, [collection]);
  if (collection.kind === 'list')
    return collection.isOpen ? unknown(at, [collection]) : collection.items[numberOf(key) ?? -1];
  const found = collection.entries.get(textOf(key) ?? fail());
  if (found || !collection.isOpen) return found;
  return isResourceView(collection) ? referenceTo(collection.address, at) : unknown(at);
}
