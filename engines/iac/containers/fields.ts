import type { Place } from '../../core/observation.js';
import type { Mapping, Value } from '../value.js';

/** The value below the given keys. A null counts as not set, and all that is below an unknown is unknown. */
export function field(value: Value | undefined, ...keys: string[]): Value | undefined {
  let found = value;
  for (const key of keys) {
    if (found?.kind === 'unknown') return found;
    found = found?.kind === 'mapping' ? found.entries.get(key) : undefined;
  }
  return found?.kind === 'scalar' && found.value === null ? undefined : found;
}

export function textOf(value: Value | undefined, ...keys: string[]): string | undefined {
  const found = field(value, ...keys);
  return found?.kind === 'scalar' ? String(found.value) : undefined;
}

export function itemsOf(value: Value | undefined, ...keys: string[]): Value[] {
  const found = field(value, ...keys);
  return found?.kind === 'list' ? found.items : [];
}

/** The items of a list, or a single value as a list of one. */
export function oneOrMore(value: Value | undefined, ...keys: string[]): Value[] {
  const found = field(value, ...keys);
  if (!found) return [];
  return found.kind === 'list' ? found.items : [found];
}

export function textsOf(value: Value | undefined, ...keys: string[]): string[] {
  return oneOrMore(value, ...keys).flatMap((item) => textOf(item) ?? []);
}

export function entriesOf(value: Value | undefined, ...keys: string[]): [string, Value][] {
  const found = field(value, ...keys);
  return found?.kind === 'mapping' ? [...found.entries] : [];
}

/** A copy with one value replaced, and with the mappings above it made where they are missing. */
export function withField(value: Value | undefined, [key, ...below]: string[], replacement: Value): Value {
  if (key === undefined) return replacement;
  const mapping: Mapping =
    value?.kind === 'mapping' ? value : { kind: 'mapping', entries: new Map(), at: replacement.at };
  const child = withField(mapping.entries.get(key), below, replacement);
  return { ...mapping, entries: new Map(mapping.entries).set(key, child) };
}

/** A copy in which `change` has been applied to each value, innermost first. */
export function mapValues(value: Value, change: (value: Value) => Value): Value {
  if (value.kind === 'list')
    return change({ ...value, items: value.items.map((item) => mapValues(item, change)) });
  if (value.kind !== 'mapping') return change(value);
  const entries = new Map<string, Value>();
  for (const [key, child] of value.entries) entries.set(key, mapValues(child, change));
  return change({ ...value, entries });
}

export function movedTo(value: Value, at: Place): Value {
  return mapValues(value, (each) => ({ ...each, at }));
}

/** A fact as a reader gives it: a plain value stands where the record does. */
type Entry = Value | Value[] | string | number | boolean | undefined;

export function scalar(value: string | number | boolean, at: Place): Value {
  return { kind: 'scalar', value, at };
}

/** A mapping of facts, laid over the entries of `base`. An undefined one is left out. */
export function record(at: Place, facts: Record<string, Entry>, base?: Value): Mapping {
  const entries = new Map(entriesOf(base));
  for (const [key, fact] of Object.entries(facts)) {
    if (fact === undefined) entries.delete(key);
    else if (Array.isArray(fact)) entries.set(key, { kind: 'list', items: fact, at });
    else entries.set(key, typeof fact === 'object' ? fact : scalar(fact, at));
  }
  return { kind: 'mapping', entries, at };
}

/** The same value in a normal spelling. */
export function respelled(value: Value, spell: (text: string) => string): Value {
  const text = textOf(value);
  return text === undefined ? value : scalar(spell(text), value.at);
}

/** Stands for a part of a text that only a deployment would tell. */
export const UNKNOWN = '\uFFFD';

export function textOrUnknown(text: string, at: Place): Value {
  return text.includes(UNKNOWN) ? { kind: 'unknown', pattern: text, at } : scalar(text, at);
}

/** A text as far as it is known. */
export function patternOf(value: Value | undefined, ...keys: string[]): string | undefined {
  const found = field(value, ...keys);
  return found?.kind === 'unknown' ? (found.pattern ?? UNKNOWN) : textOf(found);
}

/** A copy in which nothing that is missing proves anything. */
export function opened(mapping: Mapping): Mapping {
  const copy = mapValues(mapping, (each) => (each.kind === 'mapping' ? { ...each, isOpen: true } : each));
  return copy.kind === 'mapping' ? copy : mapping;
}
