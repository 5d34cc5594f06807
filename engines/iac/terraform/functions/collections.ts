import type { Place } from '../../../core/observation.js';
import {
  allOf,
  anyOf,
  areEqual,
  booleanOf,
  distinct,
  isKnown,
  isNull,
  itemsOf,
  jsonOf,
  list,
  mapping,
  numberOf,
  scalar,
  sortedEntries,
  textOf,
  truth,
} from '../../evaluation/values.js';
import type { List, Mapping, Value } from '../../value.js';
import { findElement, setOf } from '../collections.js';
import { fail, type Scope } from '../scope.js';
import type { Builtin } from './builtin.js';

const MAX_RANGE = 1024;

/** A function of a list, which may be open, and further arguments. */
function ofList(compute: (first: List, rest: Value[], at: Place) => Value | undefined): Builtin {
  return ([first, ...rest], at) => {
    if (first?.kind === 'unknown') return undefined;
    return first?.kind === 'list' ? compute(first, rest, at) : fail();
  };
}

/** A function that needs every item of its list. */
function ofItems(compute: (items: Value[], rest: Value[], at: Place) => Value | undefined): Builtin {
  return ofList((first, rest, at) => (first.isOpen ? undefined : compute(first.items, rest, at)));
}

function ofMapping(compute: (first: Mapping) => Value): Builtin {
  return ([first]) => {
    if (first?.kind === 'unknown') return undefined;
    return first?.kind === 'mapping' ? compute(first) : fail();
  };
}

/** An unknown list among the others stays as an item, so that what it refers to is kept. */
function concatenate(values: Value[], at: Place, depth: number): List | undefined {
  const made = list([], at);
  function add(value: Value, levels: number): void {
    if (value.kind !== 'list' || levels === 0) made.items.push(value);
    else for (const item of value.items) add(item, levels - 1);
    if (levels > 0 && (value.kind === 'unknown' || (value.kind === 'list' && value.isOpen)))
      made.isOpen = true;
  }
  for (const value of values) add(value, depth);
  return made.isOpen && made.items.every(({ kind }) => kind === 'unknown') ? undefined : made;
}

function merge(args: Value[], at: Place): Value | undefined {
  if (args.length > 0 && args.every(({ kind }) => kind === 'unknown')) return undefined;
  const merged = mapping([], at);
  for (const argument of args.filter((each) => !isNull(each))) {
    if (argument.kind === 'scalar' || argument.kind === 'list') fail();
    if (argument.kind === 'unknown' || argument.isOpen) {
      // It may replace any entry before it.
      merged.isOpen = true;
      merged.entries.clear();
    }
    if (argument.kind === 'mapping')
      for (const [key, value] of argument.entries) merged.entries.set(key, value);
  }
  return merged;
}

function length([value]: Value[], at: Place): Value | undefined {
  if (value?.kind === 'scalar') return scalar(Array.from(textOf(value) ?? fail()).length, at);
  if (!value || value.kind === 'unknown' || value.isOpen) return undefined;
  return scalar(value.kind === 'list' ? value.items.length : value.entries.size, at);
}

function range(args: Value[], at: Place): Value | undefined {
  if (!args.every(isKnown)) return undefined;
  const numbers = args.map((argument) => numberOf(argument) ?? fail());
  const [start = 0, end = 0, step = end < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const count = Math.max(0, Math.ceil((end - start) / step));
  if (!(count <= MAX_RANGE)) fail();
  return list(
    Array.from({ length: count }, (_, index) => scalar(start + index * step, at)),
    at,
  );
}

function product(args: Value[], at: Place, { budget }: Scope): Value | undefined {
  let rows: Value[][] = [[]];
  for (const items of args.map(itemsOf)) {
    if (!items) return undefined;
    budget.spend(rows.length * items.length * args.length * 8);
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  return list(
    rows.map((row) => list(row, at)),
    at,
  );
}

/** The items of the first set that are, or are not, in each of the others. */
function filteredSet(isWanted: boolean): Builtin {
  return ofItems((items, rest, at) => {
    if (![...items, ...rest].every(isKnown)) return undefined;
    const others = rest.map((other) => new Set((itemsOf(other) ?? fail()).map(jsonOf)));
    return setOf(
      items.filter((item) => others.every((other) => other.has(jsonOf(item)) === isWanted)),
      at,
    );
  });
}

function firstFilled(args: Value[], isEmpty: (value: Value) => boolean): Value | undefined {
  const found = args.find((argument) => !isNull(argument) && !isEmpty(argument)) ?? fail();
  return found.kind === 'unknown' && found.pattern === undefined ? undefined : found;
}

function pairUp(keys: Value[], values: Value[], at: Place): Value {
  const entries = keys.flatMap((key, index) =>
    key.kind === 'unknown' ? [] : [[textOf(key) ?? fail(), values[index] ?? fail()] as const],
  );
  return mapping(entries, at, entries.length < keys.length);
}

function answersOf(
  { items, isOpen }: List,
  ask: (item: Value) => boolean | undefined,
): (boolean | undefined)[] {
  return isOpen ? [...items.map(ask), undefined] : items.map(ask);
}

export const COLLECTION_FUNCTIONS: Record<string, Builtin> = {
  alltrue: ofList((first, _, at) => truth(allOf(answersOf(first, booleanOf)), at)),
  anytrue: ofList((first, _, at) => truth(anyOf(answersOf(first, booleanOf)), at)),
  chunklist: ofItems((items, [chunk], at) => {
    const size = numberOf(chunk);
    if (size === undefined || size < 1) return undefined;
    const starts = items.map((_, index) => index).filter((index) => index % size === 0);
    return list(
      starts.map((start) => list(items.slice(start, start + size), at)),
      at,
    );
  }),
  coalesce: (args) => firstFilled(args, (value) => textOf(value) === ''),
  coalescelist: (args) => firstFilled(args, (value) => itemsOf(value)?.length === 0),
  compact: ofList(({ items, isOpen, at }) =>
    list(
      items.filter((item) => !isNull(item) && textOf(item) !== ''),
      at,
      isOpen,
    ),
  ),
  concat: (args, at) => concatenate(args, at, 1),
  contains: ofList((first, [wanted = fail()], at) =>
    truth(anyOf(answersOf(first, (item) => areEqual(item, wanted))), at),
  ),
  distinct: ofList(({ items, isOpen, at }) => list(distinct(items), at, isOpen)),
  element: ofItems((items, [position]) => {
    const index = numberOf(position);
    return index === undefined ? undefined : (items.at(index % items.length) ?? fail());
  }),
  flatten: (args, at) => concatenate(args, at, Infinity),
  index: ofItems((items, [wanted = fail()], at) => {
    const answers = items.map((item) => areEqual(item, wanted));
    if (answers.includes(undefined)) return undefined;
    return answers.includes(true) ? scalar(answers.indexOf(true), at) : fail();
  }),
  keys: ofMapping((first) =>
    list(
      sortedEntries(first).map(([key, value]) => scalar(key, value.at)),
      first.at,
      first.isOpen,
    ),
  ),
  length,
  list: (args, at) => list(args, at),
  lookup: ([map = fail(), key = fail(), fallback], at) =>
    map.kind === 'scalar' ? fail() : (findElement(map, key, at) ?? fallback ?? fail()),
  map: (args, at) =>
    pairUp(
      args.filter((_, index) => index % 2 === 0),
      args.filter((_, index) => index % 2 === 1),
      at,
    ),
  merge,
  one: ofItems((items, _, at) => (items.length > 1 ? fail() : (items[0] ?? scalar(null, at)))),
  range,
  reverse: ofList(({ items, isOpen, at }) => list(items.toReversed(), at, isOpen)),
  setintersection: filteredSet(true),
  setproduct: product,
  setsubtract: filteredSet(false),
  setunion: (args, at) => {
    const all = concatenate(args, at, 1);
    return all && setOf(all.items, at, all.isOpen);
  },
  slice: ofItems((items, bounds, at) => {
    const [start, end] = bounds.map(numberOf);
    if (start === undefined || end === undefined) return undefined;
    return start < 0 || start > end || end > items.length ? fail() : list(items.slice(start, end), at);
  }),
  sort: ofList(({ items, isOpen, at }) => {
    const sorted = items.toSorted((a, b) => ((textOf(a) ?? '') < (textOf(b) ?? '') ? -1 : 1));
    return list(sorted, at, isOpen || (items.length > 1 && !items.every(isKnown)));
  }),
  sum: ofItems((items, _, at) => {
    if (!items.every(isKnown)) return undefined;
    return scalar(
      items.reduce((total, item) => total + (numberOf(item) ?? fail()), 0),
      at,
    );
  }),
  toset: ([first = fail()]) => (first.kind === 'list' ? setOf(first.items, first.at, first.isOpen) : first),
  tolist: ([first = fail()]) => (first.kind === 'list' ? list(first.items, first.at, first.isOpen) : first),
  values: ofMapping((first) =>
    list(
      sortedEntries(first).map(([, value]) => value),
      first.at,
      first.isOpen,
    ),
  ),
  zipmap: ofItems((keys, [values], at) => {
    const items = itemsOf(values);
    return items && pairUp(keys, items, at);
  }),
};
