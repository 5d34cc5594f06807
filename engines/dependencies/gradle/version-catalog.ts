import { folderOf, foldersAbove } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import type { Reader, Reading } from '../reader.js';
import { buildRootOf, listCatalogs, parseCatalog } from './catalog.js';
import { listLockfiles, lockCoverage, type LockfilePlace, notLocked } from './locking.js';
import { buildScriptIn, listScripts, requestsOf } from './project.js';
import { isForTests } from './script.js';

/** The catalog's lines that unlocked scripts use, and whether each is used only by tests. */
async function unlockedUses(
  unit: string,
  lockfiles: LockfilePlace[],
  tree: Tree,
): Promise<Map<number, boolean>> {
  const uses = new Map<number, boolean>();
  for (const script of listScripts(tree).filter((path) => foldersAbove(path).includes(buildRootOf(unit)))) {
    const isLocked = lockCoverage(script, buildScriptIn(folderOf(script), tree) === script, lockfiles);
    for (const request of await requestsOf(script, tree)) {
      const { catalog } = request;
      if (catalog?.path !== unit || isLocked(request)) continue;
      uses.set(catalog.line, isForTests(request) && (uses.get(catalog.line) ?? true));
    }
  }
  return uses;
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const catalog = parseCatalog(unit, text);
  const root = buildRootOf(unit);
  const lockfiles = listLockfiles(tree).filter(({ path }) => foldersAbove(path).includes(root));
  const uses = await unlockedUses(unit, lockfiles, tree);
  // Compiled plugins use catalogs too, so a library that no script names counts unless the build is locked.
  const isBuildLocked = lockfiles.some(({ forBuild }) => !forBuild);
  const libraries = catalog.libraries.filter(({ line }) => !isBuildLocked || uses.has(line));

  const declarations = libraries.flatMap(({ wanted, line }) => {
    return wanted.kind === 'module' ? requested({ ...wanted, line, dev: uses.get(line) ?? false }) : [];
  });
  const unknownLines = libraries.filter(({ wanted }) => wanted.kind !== 'module').map(({ line }) => line);
  return unlockedReading(
    declarations,
    notLocked(root),
    unevaluated(unit, unknownLines, 'give it a group and a name'),
  );
}

export const versionCatalog: Reader = { id: 'gradle-catalog', ecosystem: 'Maven', units: listCatalogs, read };
