import type { Place } from '../../core/observation.js';
import { entriesOf, field, itemsOf, textOf, UNKNOWN } from '../containers/fields.js';
import type { List, Mapping, Value } from '../value.js';
import type { TemplateNode } from './outline.js';

/** Where a rendered document can have come from. */
export interface Origins {
  documents: TemplateNode[];
  defines: Map<string, TemplateNode>;
  /** The values that the template sees, those that win first. */
  layers: Value[];
}

/** The best guess for one rendered value: its node of the template, and the values that were printed there. */
interface Trace {
  node: TemplateNode | undefined;
  sources: Value[];
  at: Place;
}

const MAX_INCLUDES = 32;
const MAX_CANDIDATES = 64;
/** Settings that a template leaves out while their values are empty, which is where they should be set. */
const OFTEN_EMPTY = new Set(['securityContext', 'resources']);

/** A node and the named templates that it prints. */
function withIncludes(node: TemplateNode | undefined, { defines }: Origins): TemplateNode[] {
  const nodes = new Set(node ? [node] : []);
  for (const each of nodes)
    for (const name of each.includes) {
      const included = defines.get(name);
      if (included && nodes.size < MAX_INCLUDES) nodes.add(included);
    }
  return [...nodes];
}

function childrenOf(
  node: TemplateNode | undefined,
  origins: Origins,
  key: string | undefined,
): TemplateNode[] {
  const children = withIncludes(node, origins).flatMap((each) =>
    each.children.filter((child) => child.key === key),
  );
  return children.slice(0, MAX_CANDIDATES);
}

function membersOf(value: Value): Value[] {
  return [...itemsOf(value), ...entriesOf(value).map(([, member]) => member)].slice(0, MAX_CANDIDATES);
}

function sourcesOf(node: TemplateNode | undefined, origins: Origins): Value[] {
  const stepInto = (values: Value[], step: string): Value[] =>
    values.flatMap((value) => {
      if (step === '*') return membersOf(value);
      return (value.kind === 'mapping' && value.entries.get(step)) || [];
    });
  const references = withIncludes(node, origins).flatMap((each) => each.references.slice(0, MAX_CANDIDATES));
  return references
    .flatMap((steps) => (steps.length > 0 ? steps.reduce(stepInto, origins.layers) : []))
    .slice(0, MAX_CANDIDATES);
}

function unquoted(text: string): string {
  return text.replace(/\s#.*/, '').replace(/^["']|["']$/g, '');
}

/** How well a node fits a value. Below zero, its literal text says otherwise. */
function nodeFit(node: TemplateNode, value: Value, depth = 2): number {
  if (value.kind === 'scalar') {
    const written = unquoted(node.text);
    if (!/\w/.test(written) || /^[|>]/.test(written)) return 0;
    const parts = written.split(UNKNOWN);
    if (parts.length === 1) return written.toLowerCase() === String(value.value).toLowerCase() ? 3 : -3;
    return parts.every((part) => String(value.value).includes(part.trim())) ? 2 : -1;
  }
  if (depth === 0) return 0;
  if (value.kind === 'list') {
    const written = new Set(node.children.slice(0, MAX_CANDIDATES).map(({ text }) => unquoted(text)));
    return value.items.slice(0, MAX_CANDIDATES).filter((item) => written.has(textOf(item) ?? UNKNOWN)).length;
  }
  const fits = entriesOf(value).map(([key, child]) => {
    const candidates = node.children.filter((each) => each.key === key).slice(0, MAX_CANDIDATES);
    const weight = key === 'name' || key === 'kind' ? 4 : 1;
    return candidates.length === 0
      ? 0
      : 1 + weight * Math.max(...candidates.map((each) => nodeFit(each, child, depth - 1)));
  });
  return fits.reduce((sum, fit) => sum + fit, 0);
}

/** How well one of the chart's values explains a rendered one. At zero or below, it does not. */
function sourceFit(source: Value, value: Value): number {
  if (source.kind !== value.kind) return 0;
  if (value.kind === 'scalar') {
    const [part, whole = ''] = [textOf(source), textOf(value)];
    if (!part || !whole.includes(part)) return 0;
    // Of the parts of an image's name, the tag comes last.
    return 1 + Number(whole.endsWith(part)) + Number(whole === part);
  }
  const scalars = entriesOf(source).filter(([key, child]) => child.kind === 'scalar' && field(value, key));
  return scalars.reduce((fit, [key, child]) => fit + (textOf(child) === textOf(value, key) ? 2 : -2), 1);
}

function bestOf<Candidate>(
  candidates: Candidate[],
  fitOf: (candidate: Candidate) => number,
  floor: number,
): Candidate | undefined {
  let [best, bestFit]: [Candidate | undefined, number] = [undefined, floor - 1];
  for (const candidate of candidates) {
    const fit = fitOf(candidate);
    if (fit > bestFit) [best, bestFit] = [candidate, fit];
  }
  return best;
}

function traceOf(
  value: Value,
  nodes: TemplateNode[],
  inherited: Value[],
  parent: Trace,
  origins: Origins,
): Trace {
  const copied = bestOf(inherited, (source) => sourceFit(source, value), 1);
  const floor = copied && value.kind === 'mapping' ? sourceFit(copied, value) : 0;
  const node = bestOf(nodes, (each) => nodeFit(each, value), floor);
  if (!node) return { node: undefined, sources: inherited, at: copied?.at ?? parent.at };
  const sources = sourcesOf(node, origins);
  const candidates = value.kind === 'scalar' ? [...sources, ...sources.flatMap(membersOf)] : sources;
  const isWrittenHere = node.children.length > 0;
  const isEmpty = (source: Value): boolean => source.kind === 'scalar' && source.value === null;
  const source = isWrittenHere ? undefined : bestOf(candidates, (each) => sourceFit(each, value), 1);
  return { node, sources, at: (source ?? (isEmpty(value) ? sources[0] : undefined) ?? node).at };
}

function locateItems(list: List, trace: Trace, origins: Origins): List {
  const nodes = childrenOf(trace.node, origins, undefined);
  const inherited = trace.sources.flatMap((source) => itemsOf(source)).slice(0, MAX_CANDIDATES);
  const items = list.items.map((item) => {
    const found = traceOf(item, nodes, inherited, trace, origins);
    const copied = found.node ? undefined : bestOf(inherited, (source) => sourceFit(source, item), 1);
    // Of items that fit equally well, the next goes to the next.
    if (found.node) nodes.push(...nodes.splice(nodes.indexOf(found.node), 1));
    return locate(item, found.node ? found : { ...found, sources: copied ? [copied] : [] }, origins);
  });
  return { ...list, items, at: trace.at };
}

function locateEntries(mapping: Mapping, trace: Trace, origins: Origins): Mapping {
  const entries = new Map<string, Value>();
  for (const [key, child] of mapping.entries) {
    const inherited = trace.sources.flatMap((source) => field(source, key) ?? []);
    const found = traceOf(child, childrenOf(trace.node, origins, key), inherited, trace, origins);
    const isVolatileName = key === 'name' && child.kind === 'scalar' && found.node?.isVolatile;
    const stable: Value = {
      kind: 'scalar',
      value: found.node?.text.replaceAll(UNKNOWN, '*') ?? '',
      at: found.at,
    };
    entries.set(key, isVolatileName ? stable : locate(child, found, origins));
  }
  for (const key of OFTEN_EMPTY) {
    const [source] = entries.has(key) ? [] : sourcesOf(childrenOf(trace.node, origins, key)[0], origins);
    if (source) entries.set(key, { kind: 'scalar', value: null, at: source.at });
  }
  return { ...mapping, entries, at: trace.at };
}

function locate(value: Value, trace: Trace, origins: Origins): Value {
  if (value.kind === 'list') return locateItems(value, trace, origins);
  return value.kind === 'mapping' ? locateEntries(value, trace, origins) : { ...value, at: trace.at };
}

/**
 * Gives each value of a rendered object the line to edit: in the values where it was copied from there, or else
 * in the template. What cannot be traced takes the line of its parent.
 */
export function withOrigins(object: Value, origins: Origins, fallback: Place): Value {
  const node = bestOf(origins.documents.slice(0, 1000), (document) => nodeFit(document, object), -1000);
  const at = node?.children[0]?.at ?? fallback;
  const listed = sourcesOf(node, origins).filter(
    (source) => textOf(source, 'kind') === textOf(object, 'kind'),
  );
  const source = bestOf(listed, (each) => sourceFit(each, object), 1);
  return locate(object, { node, sources: source ? [source] : [], at: source?.at ?? at }, origins);
}
