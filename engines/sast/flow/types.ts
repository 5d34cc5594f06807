import { codeOf, EMPTY, lastName, type Node, part, type SourceFile } from '../syntax/node.js';
import type { Collection } from './library/behaviour.js';
import type { Run, Value } from './state.js';
import type { Mask } from './taint.js';
import { altered, cleaned, isTainted, listOf, reshaped, UNKNOWN } from './value.js';

/** Types that hold one value of the type that they are given. */
const WRAPPERS = new Set(
  'Optional Option Annotated Nullable Promise Task ValueTask Result Box Rc Arc Mutex RwLock RefCell Data State Extension Path Query Json Form Lazy Provider'.split(
    ' ',
  ),
);
const NOISE = new Set(
  'None null undefined mut dyn impl web extract typing java util lang time uuid error'.split(' '),
);
const WITHOUT_MEMBERS =
  /^(?:[Ss]tring|str|bytes?|char|[Oo]bject|any|Any|unknown|void|var|error|dynamic|CharSequence)$/;
const MARKERS = new Set(['Send', 'Sync', 'static']);
const MAX_TYPE_LENGTH = 200;

const unwrapped = new WeakMap<Node, Node>();

function wordsOf(file: SourceFile, type: Node): string[] {
  if (type.end - type.start > MAX_TYPE_LENGTH) return [];
  const code = codeOf(file, type).replace(/^((?:\w+\.)?Annotated\[[^,]*|\w*Result<[^,]*),[^]*/, '$1');
  const words = code.replace(/\w+::/g, '').match(/[A-Za-z_]\w*/g) ?? [];
  return words.filter((word) => !NOISE.has(word));
}

/** The rules for which no value of a type is tainted: numbers and Booleans, also wrapped or in collections. */
export function harmlessFor(run: Run, file: SourceFile, type: Node): Mask {
  const { numberTypes, booleanTypes, collections } = run.library;
  const isHolder = (word: string): boolean =>
    WRAPPERS.has(word) || ['list', 'set'].includes(collections.get(word) ?? '');
  const words = wordsOf(file, type);
  // `Path` alone is a file's path, not a wrapper.
  if (isHolder(words.at(-1) ?? '')) return 0n;
  const held = words.filter((word) => !isHolder(word));
  if (held.length === 0) return 0n;
  if (held[0] === 'Literal' || held.every((word) => numberTypes.has(word))) return run.set.safeNumbers;
  return held.every((word) => booleanTypes.has(word)) ? run.set.safeBooleans : 0n;
}

/** The syntax tree has no nodes for type arguments, so they are made, standing where the whole type does. */
function typeArgument(file: SourceFile, type: Node, text: string): Node {
  const known = unwrapped.get(type);
  if (known) return known;
  const nameOf = (word: string): Node => ({ ...type, kind: 'name', text: word, children: [] });
  const path = new RegExp(`(?:\\w+::)*\\b${text}\\b`).exec(codeOf(file, type))?.[0] ?? text;
  const made = path
    .split('::')
    .map(nameOf)
    .reduce((owner, name) => ({ ...type, kind: 'member', text: '', children: [owner, name] }));
  unwrapped.set(type, made);
  return made;
}

/** `Store` of `Arc<Store>`. */
function unwrap(file: SourceFile, type: Node): Node {
  const head = type.kind === 'index' && part(type, 1) !== EMPTY ? part(type, 0) : type;
  if (type.kind === 'binary') return part(type, 0);
  if (!WRAPPERS.has(lastName(head))) return head;
  const text = wordsOf(file, type).find((word) => !WRAPPERS.has(word));
  return text === undefined ? head : typeArgument(file, type, text);
}

/** The class of a list's elements or of a map's values, so that calls on them can be followed. */
function elementType(run: Run, file: SourceFile, type: Node): Node | undefined {
  const { numberTypes, booleanTypes, collections } = run.library;
  const isArray = type.kind === 'index' && part(type, 1) === EMPTY;
  const written = isArray || type.kind === 'other' ? part(type, isArray ? 0 : 1) : undefined;
  const name = written ? lastName(written) : wordsOf(file, type).findLast((word) => !MARKERS.has(word));
  if (name === undefined || !/^[A-Z]\w*$/.test(name) || WITHOUT_MEMBERS.test(name)) return undefined;
  if (numberTypes.has(name) || booleanTypes.has(name) || collections.has(name)) return undefined;
  return written ?? typeArgument(file, type, name);
}

export function collectionOf(run: Run, type: Node): Collection | undefined {
  if (type.kind === 'index') return part(type, 1) === EMPTY ? 'list' : collectionOf(run, part(type, 0));
  if (type.kind === 'other') return type.text === 'map_type' ? 'map' : undefined;
  return run.library.collections.get(lastName(type));
}

/** Rust's `Path<(String, u32)>`, whose items are not all text. */
function asTuple(run: Run, file: SourceFile, value: Value, declared: Node): Value | undefined {
  if (file.language !== 'rust' || !isTainted(value) || value.depth > 0) return undefined;
  const items = /^(?:\w+::)*Path<\(([\w, ]{1,200})\)>$/.exec(codeOf(file, declared))?.[1]?.split(',');
  const harmless = altered(cleaned(value, run.set.safeNumbers), { vetted: run.set.safeNumbers });
  return items && listOf(items.map((item) => (run.library.numberTypes.has(item.trim()) ? harmless : value)));
}

/** What a declared type adds to what is known of a value. */
export function typed(run: Run, file: SourceFile, value: Value, declared: Node): Value {
  if (declared === EMPTY || value.constant !== undefined) return value;
  const tuple = asTuple(run, file, value, declared);
  if (tuple) return tuple;
  const checked = isTainted(value) ? cleaned(value, harmlessFor(run, file, declared)) : value;
  if (value.type?.isExact || value.collection) return checked;
  const node = unwrap(file, declared);
  const collection = collectionOf(run, node);
  if (collection) {
    const isBlank = node === declared && checked.depth === 0 && !isTainted(checked);
    const element = isBlank ? elementType(run, file, node) : undefined;
    const rest = element && altered(UNKNOWN, { type: { file, node: element, isExact: false } });
    return rest ? reshaped(checked, { collection, rest }) : altered(checked, { collection });
  }
  if (node.kind !== 'name' && node.kind !== 'member') return checked;
  const name = lastName(node);
  const { numberTypes, booleanTypes } = run.library;
  if (numberTypes.has(name) || booleanTypes.has(name))
    return altered(checked, { doubts: undefined, pending: undefined });
  return WITHOUT_MEMBERS.test(name) ? checked : altered(checked, { type: { file, node, isExact: false } });
}
