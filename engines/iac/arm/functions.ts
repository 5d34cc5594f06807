import type { Place } from '../../core/observation.js';
import { type Budget, MAX_INSTANCES } from '../evaluation/budget.js';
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
} from '../evaluation/values.js';
import { joinItems, joinText, parseJsonText } from '../partial-text.js';
import type { Scalar, Value } from '../value.js';
import { fieldOf } from './document.js';

/** Undefined: the result is unknown. */
type Builtin = (args: Value[], at: Place, budget: Budget) => Value | undefined;

/** A function of known scalars. With one argument, the result is placed where that argument is set. */
function ofTexts(compute: (texts: string[], budget: Budget) => Scalar['value'] | undefined): Builtin {
  return (args, at, budget) => {
    const texts = args.flatMap((argument) => textOf(argument) ?? []);
    const result = texts.length === args.length ? compute(texts, budget) : undefined;
    if (result === undefined || (typeof result === 'number' && !Number.isFinite(result))) return undefined;
    return scalar(result, args.length === 1 ? (args[0]?.at ?? at) : at);
  };
}

function ofNumbers(compute: (a: number, b: number) => number | boolean): Builtin {
  return ofTexts(([a, b]) =>
    Number.isNaN(Number(a) + Number(b)) ? undefined : compute(Number(a), Number(b)),
  );
}

/** A part of a list or of a string. */
function slicer(bounds: (count: number) => [number, number?]): Builtin {
  return ([value, amount], at) => {
    const [count, items, text] = [numberOf(amount), itemsOf(value), textOf(value)];
    if (count === undefined) return undefined;
    if (items) return list(items.slice(...bounds(Math.max(0, count))), at);
    return text === undefined ? undefined : scalar(text.slice(...bounds(Math.max(0, count))), at);
  };
}

function end(index: 0 | -1): Builtin {
  return ([value], at) =>
    value?.kind === 'scalar' ? scalar(textOf(value)?.at(index) ?? '', at) : itemsOf(value)?.at(index);
}

function sizeOf(value: Value | undefined): number | undefined {
  if (value?.kind === 'scalar') return textOf(value)?.length ?? 0;
  if (!value || value.kind === 'unknown' || value.isOpen) return undefined;
  return value.kind === 'list' ? value.items.length : value.entries.size;
}

function joinedLists(values: Value[], at: Place): Value {
  const items = values.flatMap((value) => (value.kind === 'list' ? value.items : []));
  return list(items, at, !values.every(itemsOf));
}

function mergedObjects(values: Value[], at: Place, isDeep: boolean): Value {
  const merged = mapping([], at);
  for (const value of values.filter((each) => !isNull(each))) {
    if (value.kind !== 'mapping' || value.isOpen) {
      // It may replace any entry before it.
      merged.isOpen = true;
      merged.entries.clear();
    }
    for (const [key, child] of value.kind === 'mapping' ? value.entries : []) {
      const earlier = merged.entries.get(key);
      const isNested = isDeep && earlier?.kind === 'mapping' && child.kind === 'mapping';
      merged.entries.set(key, isNested ? mergedObjects([earlier, child], child.at, true) : child);
    }
  }
  return merged;
}

function union(args: Value[], at: Place): Value | undefined {
  if (args.some(({ kind }) => kind === 'mapping')) return mergedObjects(args, at, true);
  if (!args.some(({ kind }) => kind === 'list')) return undefined;
  const items = args.flatMap((value) => (value.kind === 'list' ? value.items : []));
  return list(distinct(items), at, !args.every(itemsOf));
}

function contains([container, wanted]: Value[], at: Place): Value | undefined {
  if (!container || !wanted || container.kind === 'unknown') return undefined;
  if (container.kind === 'list') {
    const isFound = anyOf(container.items.map((item) => areEqual(item, wanted)));
    return truth(isFound || (container.isOpen ? undefined : isFound), at);
  }
  const text = textOf(wanted);
  if (text === undefined) return undefined;
  if (container.kind === 'scalar') return scalar(textOf(container)?.includes(text) ?? false, at);
  return truth(fieldOf(container, text) !== undefined || (container.isOpen ? undefined : false), at);
}

function format([layout, ...args]: Value[], at: Place): Value | undefined {
  const pieces = textOf(layout)?.split(/(\{\{|\}\}|\{\d+(?:[,:][^{}]*)?\})/);
  const parts = pieces?.map((piece, index) => {
    if (index % 2 === 0) return piece;
    return /\d/.test(piece) ? (args[parseInt(piece.slice(1), 10)] ?? '') : piece.slice(1);
  });
  return parts && joinText(parts, at);
}

function split([value, separators]: Value[], at: Place): Value | undefined {
  const cuts = separators?.kind === 'list' ? separators.items.map(textOf) : [textOf(separators)];
  let pieces = [textOf(value) ?? ''];
  if (value?.kind !== 'scalar' || cuts.length > 16 || cuts.some((cut) => !cut)) return undefined;
  for (const cut of cuts) pieces = pieces.flatMap((piece) => piece.split(cut ?? ''));
  return list(
    pieces.map((piece) => scalar(piece, value.at)),
    at,
  );
}

function createObject(args: Value[], at: Place): Value {
  const made = mapping([], at);
  for (let index = 0; index < args.length; index += 2) {
    const [key, value] = [textOf(args[index]), args[index + 1]];
    if (key !== undefined && value) made.entries.set(key, value);
    else made.isOpen = true;
  }
  return made;
}

function extreme(choose: (a: number, b: number) => number): Builtin {
  return (args, at) => {
    const [first = NaN, ...others] = (itemsOf(args[0]) ?? args).map((each) => numberOf(each) ?? NaN);
    const result = others.reduce((a, b) => choose(a, b), first);
    return Number.isNaN(result) ? undefined : scalar(result, at);
  };
}

/** The functions that depend only on their arguments, by their names in lower case. */
export const FUNCTIONS = new Map<string, Builtin>(
  Object.entries({
    add: ofNumbers((a, b) => a + b),
    and: (args, at) => truth(allOf(args.map(booleanOf)), at),
    array: ([value], at) =>
      !value || value.kind === 'list' || value.kind === 'unknown' ? value : list([value], at),
    base64: ofTexts(([text = '']) => Buffer.from(text).toString('base64')),
    bool: ofTexts(([text = '']) => !['false', '0'].includes(text.toLowerCase())),
    coalesce: (args, at) => args.find((argument) => !isNull(argument)) ?? scalar(null, at),
    concat: (args, at) =>
      args.some(({ kind }) => kind === 'list') ? joinedLists(args, at) : joinText(args, at),
    contains,
    createarray: (args, at) => list(args, at),
    createobject: createObject,
    div: ofNumbers((a, b) => Math.trunc(a / b)),
    empty: ([value], at) => {
      if (value?.kind === 'unknown') return value.pattern === undefined ? undefined : scalar(false, at);
      return sizeOf(value) === undefined ? undefined : scalar(sizeOf(value) === 0, at);
    },
    endswith: ofTexts(([text = '', part = '']) => text.toLowerCase().endsWith(part.toLowerCase())),
    equals: ([a, b], at) => truth(a && b && areEqual(a, b), at),
    false: (_, at) => scalar(false, at),
    first: end(0),
    flatten: ([value], at) =>
      value?.kind === 'list' && !value.isOpen ? joinedLists(value.items, at) : undefined,
    format,
    greater: ofNumbers((a, b) => a > b),
    greaterorequals: ofNumbers((a, b) => a >= b),
    indexof: ofTexts(([text = '', part = '']) => text.toLowerCase().indexOf(part.toLowerCase())),
    int: ofTexts(([text = '']) => parseInt(text, 10)),
    items: ([value], at) => {
      if (value?.kind !== 'mapping') return undefined;
      const pairs = sortedEntries(value).map(([key, child]) =>
        mapping(Object.entries({ key: scalar(key, child.at), value: child }), child.at),
      );
      return list(pairs, at, value.isOpen);
    },
    join: ([value, separator], at) =>
      value?.kind === 'list' && !value.isOpen && separator
        ? joinItems(value.items, separator, at)
        : undefined,
    json: ([value]) => (value?.kind === 'scalar' ? parseJsonText(textOf(value) ?? '', value.at) : value),
    last: end(-1),
    length: ([value], at) => (sizeOf(value) === undefined ? undefined : scalar(sizeOf(value) ?? 0, at)),
    less: ofNumbers((a, b) => a < b),
    lessorequals: ofNumbers((a, b) => a <= b),
    max: extreme(Math.max),
    min: extreme(Math.min),
    mod: ofNumbers((a, b) => a % b),
    mul: ofNumbers((a, b) => a * b),
    not: ([value]) =>
      value && booleanOf(value) !== undefined ? scalar(!booleanOf(value), value.at) : undefined,
    null: (_, at) => scalar(null, at),
    or: (args, at) => truth(anyOf(args.map(booleanOf)), at),
    padleft: ofTexts(([text = '', width, filler]) => text.padStart(Math.min(Number(width), 1024), filler)),
    range: (args, at) => {
      const [start, count] = args.map(numberOf);
      if (start === undefined || count === undefined || count > 10 * MAX_INSTANCES) return undefined;
      return list(
        Array.from({ length: count }, (_, index) => scalar(start + index, at)),
        at,
      );
    },
    replace: ofTexts(([text = '', old = '', replacement = ''], budget) => {
      const pieces = text.split(old);
      budget.spend((pieces.length * replacement.length) / 8);
      return pieces.join(replacement);
    }),
    shallowmerge: ([value], at) =>
      value?.kind === 'list' && !value.isOpen ? mergedObjects(value.items, at, false) : undefined,
    skip: slicer((count) => [count]),
    split,
    startswith: ofTexts(([text = '', part = '']) => text.toLowerCase().startsWith(part.toLowerCase())),
    string: ([value]) => (value && isKnown(value) ? scalar(textOf(value) ?? jsonOf(value), value.at) : value),
    sub: ofNumbers((a, b) => a - b),
    substring: ofTexts(([text = '', start, length]) =>
      text.slice(Number(start)).slice(0, Number(length ?? Infinity)),
    ),
    take: slicer((count) => [0, count]),
    tolower: ofTexts(([text = '']) => text.toLowerCase()),
    toupper: ofTexts(([text = '']) => text.toUpperCase()),
    trim: ofTexts(([text = '']) => text.trim()),
    true: (_, at) => scalar(true, at),
    union,
    uri: ([base, relative], at) => base && relative && joinText([base, '/', relative], at),
  } satisfies Record<string, Builtin>),
);
