import {
  constructFromEvents,
  type Event,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  parseEvents,
  YAMLException,
} from 'js-yaml';
import { lineFinder } from '../text.js';
import { broken, MAX_NESTING, refuseConflicts, type Source } from './shape.js';

export interface YamlDocument {
  /** Every scalar is a string, so the version `1.10` keeps its zero. */
  data: unknown;
  /** The line of a key, or of an item of a list. 1 when it is deeper than was asked for. */
  lineOf: (...path: (string | number)[]) => number;
}

/** An open collection. `step` is the key or index of the child being read. */
interface Level {
  isMapping: boolean;
  children: number;
  step: string | number;
}

/** How many nodes aliases may stand for in all. */
const MAX_ALIASED_NODES = 100_000;
/** No lockfile has such a key, and each child's path would copy it. */
const MAX_KEY_LENGTH = 4096;

/** Parsing shares aliased nodes, but whoever walks the result pays for every copy. */
function refuseAliasBombs(source: Source, events: Event[]): void {
  const sizes = new Map<string, number>();
  const open: { anchor: string; nodesBefore: number }[] = [];
  let [nodes, aliased] = [0, 0];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed?.anchor) sizes.set(closed.anchor, nodes - closed.nodesBefore);
      continue;
    }
    const anchor = 'anchorStart' in event ? source.text.slice(event.anchorStart, event.anchorEnd) : '';
    if (event.type === EVENT_ID.ALIAS) {
      const size = sizes.get(anchor) ?? 1;
      nodes += size;
      aliased += size;
      if (aliased > MAX_ALIASED_NODES) throw broken(source, 'its YAML aliases expand too far');
      continue;
    }
    const isScalar = event.type === EVENT_ID.SCALAR;
    // An alias inside the collection that it names never ends.
    if (anchor) sizes.set(anchor, isScalar ? 1 : Infinity);
    if (!isScalar) open.push({ anchor, nodesBefore: nodes });
    nodes += 1;
  }
}

function offsetOf(event: Event): number {
  if ('valueStart' in event) return event.valueStart;
  return 'start' in event ? event.start : 0;
}

/** For each document, where each path starts. */
function offsetsByPath(text: string, events: Event[], maxDepth: number): Map<string, number>[] {
  const documents: Map<string, number>[] = [];
  const open: Level[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) documents.push(new Map());
    else if (event.type === EVENT_ID.POP) open.pop();
    else {
      const parent = open.at(-1);
      if (parent && open.length <= maxDepth && !(parent.isMapping && parent.children % 2 === 1)) {
        const isKey = parent.isMapping && event.type === EVENT_ID.SCALAR;
        parent.step = isKey ? getScalarValue(text, event).slice(0, MAX_KEY_LENGTH) : parent.children;
        documents.at(-1)?.set(open.map(({ step }) => step).join('\0'), offsetOf(event));
      }
      if (parent) parent.children += 1;
      if ('start' in event) open.push({ isMapping: event.type === EVENT_ID.MAPPING, children: 0, step: 0 });
    }
  }
  return documents;
}

/** Parses the documents that are not empty, noting lines down to `lineDepth`. There is at least one. */
export function parseYaml(source: Source, lineDepth: number): YamlDocument[] {
  let events: Event[];
  let values: unknown[];
  try {
    events = parseEvents(source.text, { maxDepth: MAX_NESTING });
    refuseAliasBombs(source, events);
    values = constructFromEvents(events, { source: source.text, schema: FAILSAFE_SCHEMA });
  } catch (error) {
    // A malformed escape in a tag surfaces as a URIError.
    if (error instanceof URIError) throw broken(source, 'the YAML has an invalid tag');
    if (!(error instanceof YAMLException)) throw error;
    refuseConflicts(source);
    throw broken(source, `the YAML is invalid at line ${(error.mark?.line ?? 0) + 1}`);
  }
  const lineAt = lineFinder(source.text);
  const documents = offsetsByPath(source.text, events, lineDepth)
    .map((offsets, index): YamlDocument => {
      return { data: values[index], lineOf: (...path) => lineAt(offsets.get(path.join('\0')) ?? 0) };
    })
    .filter(({ data }) => data);
  if (documents.length === 0) throw broken(source, 'the file is empty');
  return documents;
}
