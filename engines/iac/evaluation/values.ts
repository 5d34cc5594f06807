import type { Place } from '../../core/observation.js';
import type { List, Mapping, Scalar, Unknown, Value } from '../value.js';

/** Past this, a value is made from so many resources that it links none of them. */
const MAX_REFERENCES = 256;

/** A resource, or one of its blocks, as others see it: what it does not set is computed on deployment. */
export interface ResourceView extends Mapping {
  address: string;
}

export function isResourceView(value: Value): value is ResourceView {
  return 'address' in value;
}

export function scalar(value: Scalar['value'], at: Place): Scalar {
  return { kind: 'scalar', value, at };
}

export function list(items: Value[], at: Place, isOpen = false): List {
  return isOpen ? { kind: 'list', items, isOpen, at } : { kind: 'list', items, at };
}

export function mapping(entries: Iterable<readonly [string, Value]>, at: Place, isOpen = false): Mapping {
  const made: Mapping = { kind: 'mapping', entries: new Map(entries), at };
  if (isOpen) made.isOpen = true;
  return made;
}

export function childrenOf(value: Value): Iterable<Value> {
  if (value.kind === 'list') return value.items;
  return value.kind === 'mapping' ? value.entries.values() : [];
}

const referencesByValue = new WeakMap<Value, string[]>();

function referencesIn(values: Iterable<Value>): string[] {
  const found = new Set<string>();
  for (const value of values) {
    if (value.kind === 'scalar') continue;
    if (found.size >= MAX_REFERENCES) break;
    for (const address of referencesOf(value)) found.add(address);
  }
  return [...found];
}

function referencesOf(value: Value): string[] {
  if (value.kind === 'unknown') return value.references ?? [];
  if (isResourceView(value)) return [value.address];
  const references = referencesByValue.get(value) ?? referencesIn(childrenOf(value));
  referencesByValue.set(value, references);
  return references;
}

/** An unknown value that refers to whatever its ingredients refer to. */
export function unknown(at: Place, madeFrom: Iterable<Value> = []): Unknown {
  const references = referencesIn(madeFrom);
  return references.length > 0 ? { kind: 'unknown', references, at } : { kind: 'unknown', at };
}

export function referenceTo(address: string, at: Place): Unknown {
  return { kind: 'unknown', references: [address], at };
}

export function isNull(value: Value | undefined): boolean {
  return value?.kind === 'scalar' && value.value === null;
}

/** True when nothing in it is unknown or may be missing. */
export function isKnown(value: Value): boolean {
  if (value.kind === 'scalar') return true;
  if (value.kind === 'unknown' || value.isOpen) return false;
  for (const child of childrenOf(value)) if (!isKnown(child)) return false;
  return true;
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === 'scalar' && value.value !== null ? String(value.value) : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  if (value?.kind !== 'scalar') return undefined;
  if (typeof value.value === 'number') return value.value;
  if (typeof value.value !== 'string' || value.value.trim() === '') return undefined;
  return Number.isFinite(Number(value.value)) ? Number(value.value) : undefined;
}

export function booleanOf(value: Value | undefined): boolean | undefined {
  if (value?.kind !== 'scalar') return undefined;
  if (value.value === true || value.value === 'true') return true;
  return value.value === false || value.value === 'false' ? false : undefined;
}

/** Its items, where it is a list and they are all there. */
export function itemsOf(value: Value | undefined): Value[] | undefined {
  return value?.kind === 'list' && !value.isOpen ? value.items : undefined;
}

export function entryOf(value: Value | undefined, key: string): Value | undefined {
  return value?.kind === 'mapping' ? value.entries.get(key) : undefined;
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return value?.kind === 'mapping' ? [...value.entries] : [];
}

/** Three-valued: false if any is false, else undefined if any is undefined. */
export function allOf(answers: (boolean | undefined)[]): boolean | undefined {
  if (answers.includes(false)) return false;
  return answers.includes(undefined) ? undefined : true;
}

export function anyOf(answers: (boolean | undefined)[]): boolean | undefined {
  if (answers.includes(true)) return true;
  return answers.includes(undefined) ? undefined : false;
}

export function truth(answer: boolean | undefined, at: Place): Value {
  return answer === undefined ? unknown(at) : scalar(answer, at);
}

/** A partly known string is neither null nor any text that starts or ends otherwise. */
function mayEqual({ pattern }: Unknown, other: Value): boolean {
  if (pattern === undefined || other.kind === 'unknown') return true;
  const [text, pieces] = [textOf(other), pattern.split('\ufffd')];
  return text !== undefined && pieces.every((piece) => text.includes(piece));
}

/** Undefined when only a deployment would tell. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'unknown') return mayEqual(a, b) ? undefined : false;
  if (b.kind === 'unknown') return areEqual(b, a);
  if (a.kind === 'scalar' || b.kind === 'scalar')
    return a.kind === 'scalar' && b.kind === 'scalar' && a.value === b.value;
  if (a.kind !== b.kind) return false;
  if (a.isOpen || b.isOpen) return undefined;
  const left = new Map<string | number, Value>(a.kind === 'list' ? a.items.entries() : a.entries);
  const right = new Map<string | number, Value>(b.kind === 'list' ? b.items.entries() : b.entries);
  if (left.size !== right.size) return false;
  return allOf(
    [...left].map(([key, value]) => {
      const other = right.get(key);
      return other ? areEqual(value, other) : false;
    }),
  );
}

/** What is certain of a value that is one of two. */
export function either(a: Value, b: Value, at: Place): Value {
  return areEqual(a, b) === true ? a : unknown(at, [a, b]);
}

/** JSON with sorted keys. Only for values that are known. */
export function jsonOf(value: Value): string {
  if (value.kind === 'list') return `[${value.items.map(jsonOf).join(',')}]`;
  if (value.kind !== 'mapping') return JSON.stringify(value.kind === 'scalar' ? value.value : null);
  const fields = sortedEntries(value).map(([key, child]) => `${JSON.stringify(key)}:${jsonOf(child)}`);
  return `{${fields.join(',')}}`;
}

export function sortedEntries(value: Mapping): [string, Value][] {
  return [...value.entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Without repeats. Unknown items are all kept. */
export function distinct(items: Value[]): Value[] {
  const byContent = new Map<string | number, Value>();
  for (const [index, item] of items.entries()) {
    const key = isKnown(item) ? jsonOf(item) : index;
    if (!byContent.has(key)) byContent.set(key, item);
  }
  return [...byContent.values()];
}
