import { createScanner, type ParseError, parseTree, type Node as JsonNode } from 'jsonc-parser';
import { type Event, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from 'js-yaml';
import { broken, MAX_NESTING, refuseConflicts, type Source } from '../core/formats/shape.js';
import type { Place } from '../core/observation.js';
import { lineFinder } from '../core/text.js';
import type { List, Mapping, Scalar, Value } from './value.js';

export interface YamlOptions {
  /** Replaces a value that has a tag of the format's own, given as written: `!Ref`. Otherwise tags are dropped. */
  onTag?: (tag: string, value: Value) => Value;
  /** Reads `yes`, `no`, `on` and `off` as booleans, as Kubernetes and CloudFormation do. Never applies to keys. */
  isYaml11?: boolean;
  /** The line of the file on which the text starts. */
  firstLine?: number;
}

/** A collection being read. `key` is that of the entry whose value comes next. */
interface Level {
  collection: List | Mapping;
  anchor: string;
  tag: string;
  nodesBefore: number;
  key?: { name: string; at: Place; isMerge: boolean } | undefined;
}

type ScalarEvent = Extract<Event, { type: typeof EVENT_ID.SCALAR }>;

/** Aliases share their nodes, but whoever walks the result pays for every copy. */
const MAX_ALIASED_NODES = 1_000_000;
/** A long text counts as several nodes. */
const CHARACTERS_PER_NODE = 16;
const MAX_YAML_LENGTH = 16 * 1024 * 1024;
/** Each repair parses the text again, so together they may read this much. */
const MAX_REPAIRED_LENGTH = 32 * 1024 * 1024;
const MAX_REPAIRS = 100;
const MAX_ADDED_INDENT = 64;
const WORDS = new Map<string, boolean | null>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);
const YAML_11_WORDS = new Map<string, boolean | null>([
  ...WORDS,
  ...['yes', 'Yes', 'YES', 'on', 'On', 'ON'].map((word) => [word, true] as const),
  ...['no', 'No', 'NO', 'off', 'Off', 'OFF'].map((word) => [word, false] as const),
]);
// jsonc-parser declares its token kinds as a const enum, which cannot be imported.
const JSON_OPENING = new Set([1, 3]);
const JSON_CLOSING = new Set([2, 4]);
const JSON_END = 17;

/** Only what prints back the same is a number, so the version `1.10` and the mode `0640` stay as written. */
function plainValue(text: string, words: Map<string, boolean | null>): Scalar['value'] {
  const word = text.length <= 5 ? words.get(text) : undefined;
  if (word !== undefined) return word;
  const number = text.charCodeAt(0) <= 57 ? Number(text) : NaN;
  return Number.isFinite(number) && String(number) === text ? number : text;
}

/** The tools that read these files let a bracket or a quoted string go on with less indentation than YAML asks. */
function indentedAt(text: string, position: number): string {
  const start = text.lastIndexOf('\n', position - 1) + 1;
  const previous = text.slice(text.lastIndexOf('\n', start - 2) + 1, start);
  const indent = ' '.repeat(Math.min(MAX_ADDED_INDENT, Math.max(0, previous.search(/\S/)) + 2));
  // A line that ends in a comma or opens a bracket takes the next one with it.
  let end = text.indexOf('\n', start);
  while (end !== -1 && ',[{'.includes(text.charAt(end - 1))) end = text.indexOf('\n', end + 1);
  const lines = text.slice(start, end === -1 ? undefined : end);
  return `${text.slice(0, start)}${lines.replace(/^/gm, indent)}${text.slice(start + lines.length)}`;
}

function eventsOf(source: Source, firstLine: number): { text: string; events: Event[] } {
  if (source.text.length > MAX_YAML_LENGTH) throw broken(source, 'the YAML is larger than 16 MiB');
  let { text } = source;
  let failedLine: number | undefined;
  for (let tries = 0; tries < MAX_REPAIRS && tries * text.length < MAX_REPAIRED_LENGTH; tries += 1) {
    try {
      return { text, events: parseEvents(text, { maxDepth: MAX_NESTING }) };
    } catch (error) {
      // A malformed escape in a tag surfaces as a URIError.
      if (error instanceof URIError) throw broken(source, 'the YAML has an invalid tag');
      if (!(error instanceof YAMLException)) throw error;
      if (error.reason.includes('maxDepth'))
        throw broken(source, `the YAML is nested more than ${MAX_NESTING} deep`);
      failedLine ??= error.mark?.line ?? 0;
      if (error.reason !== 'deficient indentation' || !error.mark) break;
      text = indentedAt(text, error.mark.position);
    }
  }
  refuseConflicts(source);
  throw broken(source, `the YAML is invalid at line ${(failedLine ?? 0) + firstLine}`);
}

function mergeInto(mapping: Mapping, merged: Value): void {
  for (const each of merged.kind === 'list' ? merged.items : [merged]) {
    if (each.kind !== 'mapping') continue;
    for (const [name, value] of each.entries)
      if (!mapping.entries.has(name)) mapping.entries.set(name, value);
  }
}

/**
 * The documents of a YAML text that are not empty. An entry's place is the line of its key, and an alias has the
 * place of its anchor. Of two equal keys the later one holds. Throws `Unreadable`.
 */
export function parseYamlDocuments(source: Source, options: YamlOptions = {}): Value[] {
  const { onTag, firstLine = 1 } = options;
  const words = options.isYaml11 ? YAML_11_WORDS : WORDS;
  const { text, events } = eventsOf(source, firstLine);
  const lineAt = lineFinder(text);
  const documents: Value[] = [];
  const anchors = new Map<string, { value: Value; size: number }>();
  const open: Level[] = [];
  let [nodes, aliased] = [0, 0];
  let latest: Place = { path: source.path, line: firstLine };

  const spelled = (start: number, end: number): string => (start < 0 ? '' : text.slice(start, end));
  function placeOf(offset: number): Place {
    const key = open.at(-1)?.key;
    if (key) return key.at;
    const line = offset < 0 ? latest.line : lineAt(offset) + firstLine - 1;
    if (line !== latest.line) latest = { path: source.path, line };
    return latest;
  }
  function add(value: Value): void {
    const level = open.at(-1);
    if (!level) documents.push(value);
    else if (level.collection.kind === 'list') level.collection.items.push(value);
    else if (!level.key) {
      level.key = { name: value.kind === 'scalar' ? String(value.value) : '', at: value.at, isMerge: false };
    } else {
      if (level.key.isMerge) mergeInto(level.collection, value);
      else level.collection.entries.set(level.key.name, value);
      level.key = undefined;
    }
  }
  function finish(read: Value, anchor: string, tag: string, size: number): void {
    const value = onTag && tag.length > 1 && !tag.startsWith('!!') ? onTag(tag, read) : read;
    if (anchor) anchors.set(anchor, { value, size });
    add(value);
  }
  function addScalar(event: ScalarEvent): void {
    const [content, at] = [getScalarValue(text, event), placeOf(event.valueStart)];
    const [anchor, tag] = [
      spelled(event.anchorStart, event.anchorEnd),
      spelled(event.tagStart, event.tagEnd),
    ];
    const isPlain = event.style === SCALAR_STYLE.PLAIN && tag !== '!!str';
    const level = open.at(-1);
    if (level?.collection.kind === 'mapping' && !level.key) {
      level.key = { name: content, at, isMerge: isPlain && content === '<<' };
      if (anchor) anchors.set(anchor, { value: { kind: 'scalar', value: content, at }, size: 1 });
      return;
    }
    const size = 1 + Math.floor(content.length / CHARACTERS_PER_NODE);
    nodes += size - 1;
    const isTyped = isPlain || tag === '!!bool' || tag === '!!int';
    finish({ kind: 'scalar', value: isTyped ? plainValue(content, words) : content, at }, anchor, tag, size);
  }
  function addAlias(name: string, offset: number): void {
    const target = anchors.get(name);
    if (!target)
      throw broken(
        source,
        `the YAML alias at line ${lineAt(offset) + firstLine - 1} has no anchor before it`,
      );
    nodes += target.size;
    aliased += target.size;
    if (aliased > MAX_ALIASED_NODES) throw broken(source, 'its YAML aliases expand too far');
    add(target.value);
  }

  for (const event of events) {
    nodes += 1;
    if (event.type === EVENT_ID.SCALAR) addScalar(event);
    else if (event.type === EVENT_ID.ALIAS)
      addAlias(spelled(event.anchorStart, event.anchorEnd), event.anchorStart);
    else if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed) finish(closed.collection, closed.anchor, closed.tag, nodes - closed.nodesBefore);
    } else if (event.type !== EVENT_ID.DOCUMENT) {
      const at = placeOf(event.start);
      const isList = event.type === EVENT_ID.SEQUENCE;
      open.push({
        collection: isList ? { kind: 'list', items: [], at } : { kind: 'mapping', entries: new Map(), at },
        anchor: spelled(event.anchorStart, event.anchorEnd),
        tag: spelled(event.tagStart, event.tagEnd),
        nodesBefore: nodes,
      });
    }
  }
  if (aliased > 0) refuseDeepAliases(source, documents);
  return documents.filter((document) => document.kind !== 'scalar' || document.value !== null);
}

/** A chain of aliases nests deeper than the text does. */
function refuseDeepAliases(source: Source, values: Iterable<Value>, depth = 0): void {
  if (depth > MAX_NESTING) throw broken(source, `the YAML is nested more than ${MAX_NESTING} deep`);
  for (const value of values) {
    if (value.kind === 'list') refuseDeepAliases(source, value.items, depth + 1);
    if (value.kind === 'mapping') refuseDeepAliases(source, value.entries.values(), depth + 1);
  }
}

/** Cuts a YAML text at its `---` lines, so that a document can be skipped unparsed, or fail alone. */
export function splitYaml(text: string): { text: string; firstLine: number }[] {
  const pieces: { text: string; firstLine: number }[] = [];
  let [start, firstLine] = [0, 1];
  const cuts = [...text.matchAll(/\n---(?=\s|$)/g)].map(({ index }) => index + 1);
  for (const end of [...cuts, text.length]) {
    pieces.push({ text: text.slice(start, end), firstLine });
    if (end === text.length) break;
    for (let at = text.indexOf('\n', start); at !== -1 && at < end; at = text.indexOf('\n', at + 1))
      firstLine += 1;
    start = end;
  }
  return pieces;
}

function refuseDeepJson(source: Source): void {
  const scanner = createScanner(source.text, true);
  let depth = 0;
  for (let token: number = scanner.scan(); token !== JSON_END; token = scanner.scan()) {
    if (JSON_OPENING.has(token)) depth += 1;
    if (JSON_CLOSING.has(token)) depth = Math.max(0, depth - 1);
    if (depth > MAX_NESTING) throw broken(source, `the JSON is nested more than ${MAX_NESTING} deep`);
  }
}

/** JSON, with comments and trailing commas. An entry's place is the line of its key. Throws `Unreadable`. */
export function parseJsonDocument(source: Source, firstLine = 1): Value {
  if (source.text.length > MAX_YAML_LENGTH) throw broken(source, 'the JSON is larger than 16 MiB');
  refuseDeepJson(source);
  const errors: ParseError[] = [];
  const root = parseTree(source.text, errors, { allowTrailingComma: true });
  const lineInText = lineFinder(source.text);
  const lineAt = (offset: number): number => lineInText(offset) + firstLine - 1;
  if (!root || errors.length > 0) {
    refuseConflicts(source);
    throw broken(source, `the JSON is invalid at line ${lineAt(errors[0]?.offset ?? 0)}`);
  }
  function convert(node: JsonNode, offset: number): Value {
    const at = { path: source.path, line: lineAt(offset) };
    const children = node.children ?? [];
    if (node.type === 'array')
      return { kind: 'list', items: children.map((item) => convert(item, item.offset)), at };
    if (node.type !== 'object') return { kind: 'scalar', value: node.value, at };
    const entries = new Map<string, Value>();
    for (const [key, value] of children.map((property) => property.children ?? []))
      if (key && value) entries.set(String(key.value), convert(value, key.offset));
    return { kind: 'mapping', entries, at };
  }
  return convert(root, root.offset);
}
