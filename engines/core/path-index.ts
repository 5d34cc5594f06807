import picomatch from 'picomatch';
import { nameOf } from './paths.js';

const WILDCARD = /[\\*?[\]{}()!|]/;
const UNESCAPED_WILDCARD = /^(?:\\.|[^\\*?[\]{}()!|])*[*?[\]{}()!|]/s;
const LITERAL_FOLDER = /^(?:\\.|[^\\*?[\]{}()!|])*\//s;
const PLAIN_CHOICE = /^([^\\{}]*)\{([^\\{}]*,[^\\{}]*)\}(.*)$/s;
const ANY_FOLDER = '**/';

/** A path, and how it is compared. */
interface Entry {
  path: string;
  folded: string;
}

function unescaped(glob: string): string {
  return glob.replace(/\\(.)/gs, '$1');
}

function alternativesOf(glob: string): string[] {
  const [, before, choices, after] = PLAIN_CHOICE.exec(glob) ?? [];
  return choices?.split(',').flatMap((choice) => alternativesOf(`${before}${choice}${after}`)) ?? [glob];
}

function extensionOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function groupBy(entries: Entry[], keyOf: (folded: string) => string): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const key = keyOf(entry.folded);
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return groups;
}

function startingWith(sorted: Entry[], prefix: string): Entry[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.folded ?? '') < prefix) low = middle + 1;
    else high = middle;
  }
  let end = low;
  while (sorted[end]?.folded.startsWith(prefix)) end += 1;
  return sorted.slice(low, end);
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** Answers `Tree.list` for a fixed set of paths. A literal folder, name or extension costs a look-up, not a pass. */
export function indexPaths(paths: Iterable<string>): (glob: string) => string[] {
  const all = [...paths];
  const entries = once(() => all.map((path): Entry => ({ path, folded: path.toLowerCase() })));
  const inOrder = once(() => entries().toSorted((a, b) => (a.folded < b.folded ? -1 : 1)));
  const byName = once(() => groupBy(entries(), nameOf));
  const byExtension = once(() => groupBy(entries(), (folded) => extensionOf(nameOf(folded))));
  const answers = new Map<string, string[]>();

  /** At least the entries that match. */
  function candidates(glob: string): Entry[] {
    const name = nameOf(glob);
    const hasGroups = /[{(|]/.test(glob);
    if (!hasGroups && !WILDCARD.test(name)) return byName().get(name) ?? [];
    const folder = LITERAL_FOLDER.exec(glob)?.[0];
    if (folder) return startingWith(inOrder(), unescaped(folder));
    if (hasGroups) return entries();
    if (name.includes('.') && !WILDCARD.test(extensionOf(name)))
      return byExtension().get(extensionOf(name)) ?? [];
    const words = name.includes('[') || name.includes('\\') ? [] : name.split(/[*?]+/);
    const longest = words.reduce((best, word) => (word.length > best.length ? word : best), '');
    return entries().filter(({ folded }) => folded.includes(longest));
  }

  function search(glob: string): Entry[] {
    if (!UNESCAPED_WILDCARD.test(glob)) {
      const path = unescaped(glob);
      return (byName().get(nameOf(path)) ?? []).filter(({ folded }) => folded === path);
    }
    const name = glob.startsWith(ANY_FOLDER) ? glob.slice(ANY_FOLDER.length) : undefined;
    if (glob === '**' || name === '*') return entries();
    const found = candidates(glob);
    if (found.length === 0) return found;
    if (name !== undefined && !name.includes('/')) {
      if (!WILDCARD.test(name)) return found;
      if (name.startsWith('*') && !WILDCARD.test(name.slice(1)))
        return found.filter(({ folded }) => folded.endsWith(name.slice(1)));
    }
    const matches = picomatch(glob, { dot: true, nocase: true });
    return found.filter(({ folded }) => matches(folded));
  }

  return (glob) => {
    let answer = answers.get(glob);
    if (!answer) {
      const found = alternativesOf(glob.toLowerCase()).flatMap((each) => (each === '' ? [] : search(each)));
      answer = [...new Set(found)].map(({ path }) => path).sort();
      answers.set(glob, answer);
    }
    return [...answer];
  };
}
