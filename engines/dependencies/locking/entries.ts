import type { Declaration } from '../reader.js';
import { declareRequest, type Request } from './requests.js';

/** A package in a lockfile. */
export interface Entry {
  id: string;
  name: string;
  version: string | undefined;
  line: number;
  requires: string[];
  /** Set only where the lockfile says. */
  dev?: boolean | undefined;
  /** The project itself, a workspace member or a local folder. What it requires is direct. */
  own?: boolean;
  devRequires?: string[];
}

/** A request, and the ids of the entries that meet it. */
export interface Answer {
  request: Request;
  ids: string[];
}

/** Bounds the edges that one name can add. Real lockfiles hold a few namesakes. */
const MAX_NAMESAKES = 256;

export function addNamesake<Value>(index: Map<string, Value[]>, name: string, value: Value): void {
  const namesakes = index.get(name);
  if (!namesakes) index.set(name, [value]);
  else if (namesakes.length < MAX_NAMESAKES) namesakes.push(value);
}

/** The ids of direct entries, each with whether only development asks for it. */
function directEntries(entries: Entry[], answers: Answer[]): Map<string, boolean> {
  const direct = new Map<string, boolean>();
  function mark(ids: string[], dev: boolean): void {
    for (const id of ids) direct.set(id, dev && (direct.get(id) ?? true));
  }
  for (const { request, ids } of answers) mark(ids, request.dev);
  for (const entry of entries.filter(({ own }) => own)) {
    mark(entry.requires, entry.dev ?? false);
    mark(entry.devRequires ?? [], true);
  }
  return direct;
}

/** Stands in for the project when its manifest is absent: it must be what asks for the unrequired. */
export function presumedRoot(entries: Entry[]): Entry {
  const required = new Set(entries.flatMap(({ requires, devRequires = [] }) => requires.concat(devRequires)));
  const requires = entries.map(({ id }) => id).filter((id) => !required.has(id));
  return { id: '\0root', name: '', version: undefined, line: 1, requires, own: true };
}

/** Declares the third-party entries, and without a version each request that the lockfile does not meet. */
export function declareEntries(entries: Entry[], answers: Answer[]): Declaration[] {
  const direct = directEntries(entries, answers);
  const locked = entries
    .filter(({ own }) => !own)
    .map(({ id, name, version, line, requires, dev }) => {
      return { id, name, version, line, requires, direct: direct.has(id), dev: dev ?? direct.get(id) };
    });
  const missing = answers
    .filter(({ request, ids }) => ids.length === 0 && !request.conditional)
    .map(({ request }, index) => declareRequest({ ...request, version: undefined }, index));
  return [...locked, ...missing];
}

/** An entry for a package that another one needs but the lockfile does not hold. */
export function absentEntry(name: string, line: number): Entry {
  return { id: `\0absent ${name}`, name, version: undefined, line, requires: [] };
}
