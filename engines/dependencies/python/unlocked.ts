import { escapeGlob, folderOf, inFolder, nameOf } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import { findBeside } from '../locking/neighbours.js';
import { unlockedReading } from '../locking/requests.js';
import type { Reader, Reading } from '../reader.js';
import { orUnread } from '../related-file.js';
import { isLeftOutOfLocks } from './lock.js';
import type { Manifest } from './manifest.js';
import { pipfileLockReader } from './pipfile-lock.js';
import { poetryLockReader } from './poetry-lock.js';
import { nameKey } from './requirement.js';
import { isRequirementsFile } from './requirements-set.js';
import { requirementsTxtReader } from './requirements-txt.js';
import { uvLockReader } from './uv-lock.js';

export const LOCKFILES = new Map<string, Reader>([
  ['uv.lock', uvLockReader],
  ['poetry.lock', poetryLockReader],
  ['Pipfile.lock', pipfileLockReader],
]);

function lockfilesNear(tree: Tree, manifest: string): [string, Reader][] {
  const folder = folderOf(manifest);
  const folders = [folder, inFolder(folder, 'requirements')];
  if (nameOf(folder).toLowerCase() === 'requirements') folders.push(folderOf(folder));
  const compiled = folders
    .flatMap((each) => tree.list(inFolder(escapeGlob(each), '*.{txt,lock}')))
    .filter(isRequirementsFile);
  const found = compiled.map((path): [string, Reader] => [path, requirementsTxtReader]);
  for (const [name, reader] of LOCKFILES) {
    const path = findBeside(tree, manifest, name);
    if (path !== undefined) found.push([path, reader]);
  }
  return found;
}

/** Each name, and each `name version`, that a lockfile near the manifest pins. */
async function pinsNear(tree: Tree, manifest: string): Promise<Set<string>> {
  const pins = new Set<string>();
  for (const [path, reader] of lockfilesNear(tree, manifest)) {
    const reading = await orUnread([], async () =>
      reader.read(path, (await readText(tree, path)) ?? '', tree),
    );
    for (const { name, version } of reading?.declarations ?? []) {
      if (version !== undefined) pins.add(nameKey(name)).add(`${nameKey(name)} ${version}`);
    }
  }
  return pins;
}

/**
 * The reading of a manifest that has no lockfile of its own. Python projects are often locked by another
 * tool's file, a compiled requirements.txt above all, so what such a file pins is left to it.
 */
export async function unlessPinnedNearby(
  tree: Tree,
  path: string,
  { requests, unread }: Manifest,
  lockfiles: string[],
): Promise<Reading> {
  const pins = requests.length > 0 ? await pinsNear(tree, path) : new Set();
  const open = requests.filter(({ name, version }) => {
    return !pins.has(version === undefined ? nameKey(name) : `${nameKey(name)} ${version}`);
  });
  const isLocked =
    open.length < requests.length && open.every((each) => each.conditional || isLeftOutOfLocks(each.name));
  const advice = 'commit one, or a requirements.txt compiled from this file';
  return { ...unlockedReading(isLocked ? [] : open, lockfiles, advice), unread };
}
