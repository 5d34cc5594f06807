import picomatch from 'picomatch';
import { nameOf } from './paths.js';

const UNESCAPED_WILDCARD = /^(?:\\.|[^\\*?[\]{}()!|])*[*?[\]{}()!|]/s;

/** Answers `Tree.list` for a fixed set of paths. Literal paths and names cost one look-up, not a pass. */
export function indexPaths(paths: Iterable<string>): (glob: string) => string[] {
  const sorted = [...paths].sort();
  const byName = new Map<string, string[]>();
  for (const path of sorted) {
    const name = nameOf(path).toLowerCase();
    const namesakes = byName.get(name);
    if (namesakes) namesakes.push(path);
    else byName.set(name, [path]);
  }
  const answers = new Map<string, string[]>();
  let byPath: Map<string, string[]> | undefined;

  function literal(path: string): string[] {
    if (!byPath) {
      byPath = new Map();
      for (const each of sorted)
        byPath.set(each.toLowerCase(), [...(byPath.get(each.toLowerCase()) ?? []), each]);
    }
    return byPath.get(path.toLowerCase()) ?? [];
  }

  function search(glob: string): string[] {
    if (!UNESCAPED_WILDCARD.test(glob)) return literal(glob.replace(/\\(.)/gs, '$1'));
    const matches = picomatch(glob, { dot: true, nocase: true });
    if (!/^\*\*\/[^/]+$/.test(glob)) return sorted.filter((path) => matches(path));
    return [...byName].flatMap(([name, namesakes]) => (matches(name) ? namesakes : [])).sort();
  }

  return (glob) => {
    const answer = answers.get(glob) ?? search(glob);
    answers.set(glob, answer);
    return [...answer];
  };
}
