import { folderOf, foldersAbove, inFolder } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import { readRelated } from '../related-file.js';
import type { Reader, Reading } from '../reader.js';
import { identityOf } from './location.js';
import { type Manifest, parseManifest } from './manifest.js';
import { parsePins, projectFolderOf } from './pins.js';

/** A local package is resolved with the app or package above it, whose pins then hold all that it asks for. */
async function isPinnedAbove(unit: string, { dependencies }: Manifest, tree: Tree): Promise<boolean> {
  const folders = foldersAbove(unit);
  for (const path of tree
    .list('**/Package.resolved')
    .filter((each) => folders.includes(projectFolderOf(each)))) {
    const pins = (await readRelated(tree, path, parsePins)) ?? [];
    const pinned = new Set(pins.map(({ name = '' }) => identityOf(name)));
    if (dependencies.every(({ name }) => pinned.has(identityOf(name)))) return true;
  }
  return false;
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const manifest = parseManifest(unit, text);
  const unread = unevaluated(unit, manifest.unknownLines, 'write its URL plainly or commit Package.resolved');
  if (await isPinnedAbove(unit, manifest, tree)) return { declarations: [], unread };
  const reason =
    'no Package.resolved covers it, so transitive packages are not checked; run swift package resolve and commit the result';
  const lockfiles = [inFolder(folderOf(unit), 'Package.resolved')];
  return unlockedReading(manifest.dependencies.map(requested), { reason, lockfiles }, unread);
}

export const packageSwift: Reader = {
  id: 'swift-manifest',
  ecosystem: 'SwiftURL',
  units(tree) {
    const resolved = new Set(tree.list('**/Package.resolved').map(folderOf));
    return tree.list('**/Package.swift').filter((path) => !resolved.has(folderOf(path)));
  },
  read,
};
