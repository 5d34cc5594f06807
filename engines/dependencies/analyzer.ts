import type { Analyzer } from '../core/analyzer.js';
import { engineDigest } from '../core/shipped/digest.js';
import type { Gap, Scope } from '../core/gap.js';
import { folderOf, isInstalledCopy } from '../core/paths.js';
import { readText } from '../core/text.js';
import type { Tree } from '../core/tree.js';
import { isRelease, type Package, packageItem, resolvePackages } from './packages.js';
import type { Reader, Reading } from './reader.js';

const engine = 'dependencies';
const NAMES_SHOWN = 5;

function unpinnedGaps(unit: string, packages: Package[]): Gap[] {
  const unpinned = packages.filter((each) => !isRelease(each));
  return [...new Set(unpinned.map(({ path }) => path))].map((path) => {
    const here = unpinned.filter((each) => each.path === path);
    const shown = here.slice(0, NAMES_SHOWN).map(({ name }) => name);
    const more = here.length > NAMES_SHOWN ? ` and ${here.length - NAMES_SHOWN} more` : '';
    return {
      engine,
      path,
      code: 'unpinned_dependencies',
      reason: `no exact version is known for ${shown.join(', ')}${more}; pin the version or commit a lockfile`,
      holds: here.map(({ ecosystem, name }) => ({ path: unit, item: packageItem(ecosystem, name) })),
    };
  });
}

/** The findings that a lockfile may have taken over: those in its folder and below, but not its siblings'. */
function takenOver(reader: Reader, unit: string, tree: Tree): Scope {
  return { path: folderOf(unit), item: reader.ecosystem, except: reader.units(tree) };
}

function readingGaps(unit: string, { unread = [], unlocked }: Reading, covered: () => Scope): Gap[] {
  const gaps: Gap[] = unread.map(({ path = unit, reason, lostPackages }) => {
    const holds = lostPackages ? [{ path: unit }, covered()] : [{ path: unit }];
    return { engine, path, code: 'partly_read_file', reason, holds };
  });
  if (unlocked) {
    const holds = unlocked.lockfiles.map((path) => ({ path }));
    gaps.push({ engine, path: unit, code: 'no_lockfile', reason: unlocked.reason, holds });
  }
  return gaps;
}

export function analyzerFor(reader: Reader): Analyzer<Package> {
  return {
    id: reader.id,
    engine,
    item: reader.ecosystem,
    get digest() {
      return engineDigest('dependencies');
    },
    units: (tree) => reader.units(tree).filter((unit) => !isInstalledCopy(unit)),
    async analyze(unit, tree) {
      const reading = await reader.read(unit, (await readText(tree, unit)) ?? '', tree);
      const facts = resolvePackages(reader.ecosystem, unit, reading.declarations);
      const gaps = readingGaps(unit, reading, () => takenOver(reader, unit, tree));
      return { facts, gaps: [...gaps, ...unpinnedGaps(unit, facts)] };
    },
  };
}
