import { findFile, folderOf, foldersAbove, inFolder } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested, unlockedReading } from '../declaration.js';
import { readRelated } from '../related-file.js';
import type { Reader, Reading, Unread } from '../reader.js';
import { parseLockfile } from './lockfile.js';
import { dependenciesOf, listUnvendored, type Manifest, parseManifest } from './manifest.js';

/** A lockfile further up covers only the crates that it lists, which an excluded folder is not. */
async function isLockedAbove({ crate }: Manifest, lockfiles: string[], tree: Tree): Promise<boolean> {
  for (const path of lockfiles) {
    const lock = await readRelated(tree, findFile(tree, path), parseLockfile);
    if (crate !== undefined && lock?.ownNames.has(crate)) return true;
  }
  return false;
}

async function workspaceRoot(manifest: Manifest, tree: Tree, unread: Unread): Promise<Manifest | undefined> {
  if (!manifest.entries.some(({ workspace }) => workspace)) return undefined;
  for (const folder of foldersAbove(manifest.path)) {
    const path = findFile(tree, inFolder(folder, 'Cargo.toml'));
    const candidate = await readRelated(tree, path, parseManifest, unread);
    if (candidate?.workspace) return candidate;
  }
  return undefined;
}

/** To Cargo a bare `1.2.3` is a range; only `=1.2.3` pins. */
function pinnedVersion(requirement: string | undefined): string | undefined {
  return /^=\s*(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(requirement?.trim() ?? '')?.[1];
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const manifest = parseManifest(unit, text);
  const lockfiles = foldersAbove(unit).map((folder) => inFolder(folder, 'Cargo.lock'));
  if (await isLockedAbove(manifest, lockfiles, tree)) return { declarations: [] };

  const unread: Unread = [];
  const declarations = dependenciesOf(manifest, await workspaceRoot(manifest, tree, unread))
    .filter(({ local }) => !local)
    .map(({ name, requirement, line, dev }) =>
      requested({ name, version: pinnedVersion(requirement), line, dev }),
    );
  const reason =
    'no Cargo.lock covers it, so transitive crates are not checked; run cargo generate-lockfile and commit the result';
  return unlockedReading(declarations, { reason, lockfiles }, unread);
}

export const cargoToml: Reader = {
  id: 'cargo-toml',
  ecosystem: 'crates.io',
  units(tree) {
    const locked = new Set(tree.list('**/Cargo.lock').map(folderOf));
    return listUnvendored(tree, 'Cargo.toml').filter((path) => !locked.has(folderOf(path)));
  },
  read,
};
