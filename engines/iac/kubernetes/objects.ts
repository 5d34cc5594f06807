import type { Source } from '../../core/formats/shape.js';
import { Unreadable } from '../../core/tree.js';
import { field, itemsOf, mapValues, textOf, textOrUnknown, UNKNOWN } from '../containers/fields.js';
import { parseJsonDocument, parseYamlDocuments, splitYaml } from '../documents.js';
import type { Value } from '../value.js';
import { CHECKED_KINDS, WORKLOAD_KINDS } from './kinds.js';

export interface Manifest {
  objects: Value[];
  /** One for each document that could not be read. */
  problems: Unreadable[];
}

const ADVICE = 'fix it so that kubectl can read it';
const HOLDS_CONTAINERS = /\b(?:containers|container|script|steps)["']?\s*:/;
const TEMPLATE_MARK = /\{\{|\{%|<%|^[ \t]*#@ |^[ \t]*%\{/m;
const TEMPLATE_LOGIC = /^[ \t]*(?:- )?(?:\{\{|\{%|<%|#@ |%\{|\$\{\w[^}\n]{0,200}\}[ \t]*$)/m;
const TEMPLATE_VALUE = /\{\{[^\n]{0,500}?\}\}|<%=[^\n]{0,500}?%>/g;
const MAX_LIST_NESTING = 4;

function mayBeChecked(kind: string, text: string): boolean {
  if (kind === 'CustomResourceDefinition') return false;
  const isContainer = kind.endsWith('List') || kind === 'Template';
  return isContainer || CHECKED_KINDS.has(kind) || WORKLOAD_KINDS.has(kind) || HOLDS_CONTAINERS.test(text);
}

/** The kind of a YAML document, without parsing it. Empty when only parsing would tell. */
function kindIn(text: string): string | undefined {
  const kind = /^["']?kind["']? *:[ \t]*["']?(\w*)/m.exec(text)?.[1];
  if (kind !== undefined) return /^["']?apiVersion["']? *:/m.test(text) ? kind : undefined;
  const first = /^(?!---|%)[ \t]*[^\s#]/m.exec(text)?.[0] ?? '';
  return /^ +["'\w]|\{/.test(first) && text.includes('apiVersion') && text.includes('kind') ? '' : undefined;
}

/** The objects in a document: itself, the items of a list, or those of an OpenShift template. */
export function objectsIn(document: Value, nesting = 0): Value[] {
  const kind = textOf(document, 'kind');
  if (kind === undefined || !field(document, 'apiVersion') || nesting > MAX_LIST_NESTING) return [];
  const items = itemsOf(document, kind === 'Template' ? 'objects' : 'items');
  if (items.length === 0) return [document];
  return items.flatMap((item) => objectsIn(item, nesting + 1));
}

/** `{{ name }}` is valid YAML: a mapping whose only key is a mapping. */
function holdsTemplateValue(value: Value): boolean {
  if (value.kind === 'list') return value.items.some(holdsTemplateValue);
  return (
    value.kind === 'mapping' &&
    (value.entries.has('') || [...value.entries.values()].some(holdsTemplateValue))
  );
}

export function withUnknowns(document: Value): Value {
  return mapValues(document, (value) => {
    if (value.kind === 'scalar' && typeof value.value === 'string')
      return textOrUnknown(value.value, value.at);
    const hasUnknownKey =
      value.kind === 'mapping' && [...value.entries.keys()].some((key) => key.includes(UNKNOWN));
    return hasUnknownKey ? { ...value, isOpen: true } : value;
  });
}

/** A template that only fills in values is read with those unknown. One with logic has no shape until it is rendered. */
function parseDocument(source: Source, firstLine: number): Value[] {
  const options = { isYaml11: true, firstLine };
  const isSuspect = TEMPLATE_MARK.test(source.text);
  try {
    const documents = parseYamlDocuments(source, options);
    if (!isSuspect || !(documents.some(holdsTemplateValue) || /^[ \t]*#@ /m.test(source.text)))
      return documents;
  } catch (error) {
    if (!isSuspect && !TEMPLATE_LOGIC.test(source.text)) throw error;
  }
  if (TEMPLATE_LOGIC.test(source.text)) {
    const reason = 'it is a template with logic of its own; render it and scan the result, or exclude it';
    throw new Unreadable(source.path, reason, 'templated_manifest');
  }
  const text = source.text.replace(TEMPLATE_VALUE, UNKNOWN);
  return parseYamlDocuments({ ...source, text }, options).map(withUnknowns);
}

function parseJsonManifest(source: Source): Value[] {
  const kinds = [...source.text.matchAll(/"kind"\s*:\s*"(\w+)"/g)].map(([, kind = '']) => kind);
  if (!/^\s*\{/.test(source.text) || !/"apiVersion"\s*:\s*"/.test(source.text) || kinds.length === 0)
    return [];
  try {
    // Far quicker than keeping lines, and most JSON that mentions a kind is an API description.
    const kind: unknown = Reflect.get(JSON.parse(source.text), 'kind');
    if (typeof kind !== 'string' || !mayBeChecked(kind, source.text)) return [];
  } catch {
    if (!kinds.some((kind) => CHECKED_KINDS.has(kind) || WORKLOAD_KINDS.has(kind))) return [];
  }
  // kubectl also reads one object after another.
  let firstLine = 1;
  return source.text.split(/(?<=\}\n)(?=\{)/).map((text) => {
    const document = parseJsonDocument({ ...source, text }, firstLine);
    firstLine += text.split('\n').length - 1;
    return document;
  });
}

/** The objects of a file that some check may apply to. Other documents are not parsed. */
export function parseManifest(path: string, text: string): Manifest {
  const manifest: Manifest = { objects: [], problems: [] };
  const isJson = /\.json$/i.test(path);
  for (const piece of isJson ? [{ text, firstLine: 1 }] : splitYaml(text)) {
    const kind = isJson ? '' : kindIn(piece.text);
    if (kind === undefined || (kind !== '' && !mayBeChecked(kind, piece.text))) continue;
    const source = { path, text: piece.text, advice: ADVICE };
    try {
      for (const document of isJson ? parseJsonManifest(source) : parseDocument(source, piece.firstLine))
        for (const object of objectsIn(document)) manifest.objects.push(object);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (isJson || kind !== '' || /^ *kind:/m.test(piece.text)) manifest.problems.push(error);
    }
  }
  return manifest;
}

/** Kind, namespace and name. */
export function addressOf(object: Value): string {
  const metadata = field(object, 'metadata');
  const name = textOf(metadata, 'name') ?? textOf(metadata, 'generateName') ?? '(unnamed)';
  const parts = [textOf(object, 'kind'), textOf(metadata, 'namespace'), name];
  return parts.filter(Boolean).join('/').slice(0, 400);
}

/** The API group, which is empty for the core one. */
export function groupOf(object: Value): string {
  const version = textOf(object, 'apiVersion') ?? '';
  return version.slice(0, Math.max(0, version.indexOf('/')));
}
