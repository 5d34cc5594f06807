import { folderOf, foldersAbove, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested } from '../declaration.js';
import { presumedRoot } from '../locking/entries.js';
import { readRelated } from '../related-file.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { type LockedCrate, type Lockfile, parseLockfile } from './lockfile.js';
import { type Dependency, dependenciesOf, listUnvendored, type Manifest, parseManifest } from './manifest.js';

interface OwnCrate {
  path: string;
  dependencies: Dependency[];
  /** Cargo locks development and optional dependencies only for members, not for other path crates. */
  member: boolean;
}

function isMember({ path }: Manifest, root: Manifest | undefined): boolean {
  if (path === root?.path) return true;
  const folder = folderOf(path);
  return (root?.workspace?.members ?? []).some((pattern) => {
    const member = resolveFrom(root?.path ?? '', pattern);
    return member === folder || member === resolveFrom(folder, '*');
  });
}

/** The manifests of the lockfile's own crates, by crate name. */
async function ownCrates(
  unit: string,
  lock: Lockfile,
  tree: Tree,
  unread: Unread,
): Promise<Map<string, OwnCrate>> {
  const folder = folderOf(unit);
  const paths = listUnvendored(tree, 'Cargo.toml').filter((path) => foldersAbove(path).includes(folder));
  const rootPath = paths.find((path) => folderOf(path) === folder);
  const root = await readRelated(tree, rootPath, parseManifest, unread);
  const crates = new Map<string, OwnCrate>();
  for (const path of paths) {
    // A broken manifest further down is reported by its own unit.
    const manifest = await readRelated(tree, path, parseManifest);
    if (manifest?.crate === undefined || !lock.ownNames.has(manifest.crate)) continue;
    if (crates.get(manifest.crate)?.member) continue;
    const dependencies = dependenciesOf(manifest, root);
    crates.set(manifest.crate, { path, dependencies, member: isMember(manifest, root) });
  }
  return crates;
}

function developmentOnly(dependencies: Dependency[]): Set<string> {
  const names = new Set(dependencies.filter(({ dev }) => dev).map(({ name }) => name));
  for (const { name, dev } of dependencies) if (!dev) names.delete(name);
  return names;
}

/** The ids that own crates ask for, and whether each is asked for only in development. */
function directIds(crates: LockedCrate[], own: Map<string, OwnCrate>): Map<string, boolean> {
  const names = new Map(crates.map(({ id, name }) => [id, name]));
  const devNames = new Map([...own].map(([name, { dependencies }]) => [name, developmentOnly(dependencies)]));
  if (!crates.some((crate) => crate.own))
    return new Map(presumedRoot(crates).requires.map((id) => [id, false]));
  const direct = new Map<string, boolean>();
  for (const crate of crates.filter((each) => each.own)) {
    for (const id of crate.requires) {
      const dev = devNames.get(crate.name)?.has(names.get(id) ?? '') ?? false;
      direct.set(id, dev && (direct.get(id) ?? true));
    }
  }
  return direct;
}

function missingFromLock(crates: LockedCrate[], own: Map<string, OwnCrate>): Declaration[] {
  const locked = new Set(crates.map(({ name }) => name));
  return [...own.values()].flatMap(({ path, dependencies, member }) =>
    dependencies
      .filter(({ name, local }) => !local && !locked.has(name))
      .filter(({ dev, optional }) => member || !(dev || optional))
      .map(({ name, line, dev }) => requested({ name, version: undefined, path, line, dev })),
  );
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const lock = parseLockfile(unit, text);
  const unread = [...lock.unread];
  const own = await ownCrates(unit, lock, tree, unread);
  const direct = directIds(lock.crates, own);
  const declarations = lock.crates
    .filter((crate) => !crate.own)
    .map(({ id, name, version, line, requires }): Declaration => {
      return { id, name, version, line, direct: direct.has(id), dev: direct.get(id), requires };
    });
  return { declarations: [...declarations, ...missingFromLock(lock.crates, own)], unread };
}

export const cargoLock: Reader = {
  id: 'cargo-lock',
  ecosystem: 'crates.io',
  units: (tree) => listUnvendored(tree, 'Cargo.lock'),
  read,
};
