import type { Literal } from '../../core/detect/language.js';
import type { Place } from '../../core/observation.js';
import { scalar, textOf, unknown } from '../evaluation/values.js';
import type { List, Mapping, Value } from '../value.js';
import type { Fields, Source, Subject } from './mapping.js';

export { scalar, textOf, unknown };

/** Leaves out the entries that are undefined. */
export function mappingOf(entries: Record<string, Value | undefined>, at: Place): Mapping {
  const mapping: Mapping = { kind: 'mapping', entries: new Map(), at };
  for (const [key, value] of Object.entries(entries)) if (value) mapping.entries.set(key, value);
  return mapping;
}

/** A value as a list: a single one is its only item, and an unknown one leaves it open. */
export function listOf(value: Value | undefined, at: Place): List {
  if (value === undefined) return { kind: 'list', items: [], at };
  if (value.kind === 'list') return value;
  if (value.kind === 'unknown') return { kind: 'list', items: [], isOpen: true, at: value.at };
  return { kind: 'list', items: [value], at: value.at };
}

export function joinLists(values: (Value | undefined)[], at: Place): List {
  const lists = values.map((value) => listOf(value, at));
  const isOpen = lists.some((list) => list.isOpen);
  return { kind: 'list', items: lists.flatMap(({ items }) => items), isOpen, at };
}

function entryOf(value: Value, key: string, ignoresCase: boolean): Value | undefined {
  if (value.kind === 'unknown') return value;
  if (value.kind === 'scalar') return undefined;
  if (value.kind === 'list') {
    const [first] = value.items;
    if (first) return first.kind === 'list' ? undefined : entryOf(first, key, ignoresCase);
    return value.isOpen ? unknown(value.at) : undefined;
  }
  let entry = value.entries.get(key);
  if (!entry && ignoresCase)
    entry = [...value.entries].find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
  return entry ?? (value.isOpen ? unknown(value.at) : undefined);
}

/** Undefined where nothing is set: a null and an empty list count as nothing. */
export function valueAt(start: Value | undefined, path: string, ignoresCase = false): Value | undefined {
  let value = start;
  for (const key of path === '' ? [] : path.split('/')) value = value && entryOf(value, key, ignoresCase);
  if (value?.kind === 'scalar' && value.value === null) return undefined;
  return value?.kind === 'list' && value.items.length === 0 && !value.isOpen ? undefined : value;
}

export function read(source: Source | null, subject: Subject): Value | undefined {
  if (source === null) return undefined;
  subject.spend(1);
  if (typeof source === 'string') return valueAt(subject.body, source, subject.declaration.format === 'arm');
  if (typeof source === 'function') return source(subject);
  for (const alternative of source) {
    const value = read(alternative, subject);
    if (value) return value;
  }
  return undefined;
}

export function readFields(fields: Fields, subject: Subject): Mapping {
  const entries = new Map<string, Value>();
  for (const [name, [terraform, template, fallback]] of Object.entries(fields)) {
    const value = read(subject.declaration.format === 'terraform' ? terraform : template, subject);
    if (value) entries.set(name, value);
    else if (fallback !== undefined) entries.set(name, { ...scalar(fallback, subject.at), isDefault: true });
  }
  return { kind: 'mapping', entries, at: subject.at };
}

/** The same value wherever it is read: a default that only one format has. */
export function fixed(value: Literal): Source {
  return ({ at }) => ({ ...scalar(value, at), isDefault: true });
}

/** Undefined where only a deployment would tell. A reference to another resource is never empty. */
function hasContent(value: Value): boolean | undefined {
  if (value.kind === 'unknown') return Boolean(value.references?.length || value.pattern) || undefined;
  if (value.kind === 'list' && value.items.length === 0) return value.isOpen ? undefined : false;
  return textOf(value) !== '';
}

/** Whether the source, or any one of several, gives more than an empty text or list. */
export function isSet(source: Source): Source {
  const alternatives = typeof source === 'object' ? source : [source];
  return (subject) => {
    const values = alternatives.flatMap((alternative) => read(alternative, subject) ?? []);
    const filled = values.find(hasContent);
    if (filled) return scalar(true, filled.at);
    const doubtful = values.find((value) => hasContent(value) === undefined);
    return doubtful ? unknown(doubtful.at) : values[0] && scalar(false, values[0].at);
  };
}

/** Rewrites a known text, or each one of a list. Returning undefined makes it unset. */
export function converted(source: Source, convert: (text: string) => Literal | undefined): Source {
  function rewrite(value: Value): Value | undefined {
    if (value.kind === 'list') return { ...value, items: value.items.flatMap((item) => rewrite(item) ?? []) };
    const text = textOf(value);
    if (value.kind !== 'scalar' || text === undefined) return value;
    const result = convert(text);
    return result === undefined ? undefined : { ...value, value: result };
  }
  return (subject) => {
    const value = read(source, subject);
    return value && rewrite(value);
  };
}

/** Whether a text is one of those given, in any case. */
export function isOneOf(source: Source, ...texts: string[]): Source {
  return converted(source, (text) => texts.some((each) => each.toLowerCase() === text.toLowerCase()));
}

/** One list of all that the sources give. */
export function joined(...sources: Source[]): Source {
  return (subject) =>
    joinLists(
      sources.map((source) => read(source, subject)),
      subject.at,
    );
}

/** Reads `inner` from each element of a list, and gives one list of the results. */
export function across(source: Source, inner: Source): Source {
  return (subject) => {
    const { items, isOpen } = listOf(read(source, subject), subject.at);
    const values = items.map((body) =>
      body.kind === 'unknown' ? body : read(inner, { ...subject, body, at: body.at }),
    );
    return joinLists(isOpen ? [...values, unknown(subject.at)] : values, subject.at);
  };
}

/** Reads `inner` from a nested block, where that is set. */
export function within(source: Source, inner: Source): Source {
  return (subject) => {
    const body = read(source, subject);
    return !body || body.kind === 'unknown' ? body : read(inner, { ...subject, body, at: body.at });
  };
}

/** The subject as a mapping of these fields. */
export function record(fields: Fields): Source {
  return (subject) => readFields(fields, subject);
}

/** Each element of a list as a mapping of these fields. */
export function each(source: Source, fields: Fields): Source {
  return across(source, record(fields));
}

/** The `value` of the element whose `key` is `name`, in a list of pairs. */
export function setting(source: Source, name: string, [key, value]: [string, string]): Source {
  return (subject) => {
    const { items, isOpen, at } = listOf(read(source, subject), subject.at);
    const pair = items.findLast((item) => textOf(valueAt(item, key))?.toLowerCase() === name.toLowerCase());
    if (pair) return valueAt(pair, value);
    return isOpen || items.some((item) => valueAt(item, key)?.kind === 'unknown') ? unknown(at) : undefined;
  };
}

/** Reads from the first companion of a type that sets it. Unknown if one may exist that cannot be placed. */
export function attached(type: string, source: Source): Source {
  return (subject) => {
    const { subjects, isOpen } = subject.companions(type);
    const value = subjects.map((companion) => read(source, companion)).find(Boolean);
    return value ?? (isOpen ? unknown(subject.at) : undefined);
  };
}

/** Reads from every companion of a type, and gives one list of the results. */
export function allAttached(type: string, source: Source): Source {
  return (subject) => {
    const { subjects, isOpen } = subject.companions(type);
    const values = subjects.map((companion) => read(source, companion));
    return joinLists(isOpen ? [...values, unknown(subject.at)] : values, subject.at);
  };
}

/** Reads from the declaration that `link` refers to. Unknown if that is not declared here. */
export function through(link: Source, source: Source): Source {
  return (subject) => {
    const value = read(link, subject);
    const [target] = subject.referenced(value);
    return target ? read(source, target) : value && unknown(value.at);
  };
}
