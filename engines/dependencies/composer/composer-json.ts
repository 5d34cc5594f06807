import { folderOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { findBeside, lockfilesAbove, pathBeside } from '../locking/neighbours.js';
import { unlockedReading } from '../locking/requests.js';
import type { Reader } from '../reader.js';
import { orUnread } from '../related-file.js';
import { localFolders } from './composer-lock.js';
import { projectFiles, readManifest } from './manifest.js';

/** True when a locked project above installs this folder, or holds it as a part that it `replace`s. */
async function isMember(tree: Tree, path: string, name: string | undefined): Promise<boolean> {
  for (const { source } of await lockfilesAbove(tree, path, 'composer.lock')) {
    const folders = (await orUnread([], async () => localFolders(source))) ?? [];
    if (folders.some((folder) => resolveFrom(source.path, folder) === folderOf(path))) return true;
    const root = await orUnread([], () => readManifest(tree, pathBeside(source.path, 'composer.json')));
    if (name !== undefined && name !== root?.name && root?.supplies.has(name)) return true;
  }
  return false;
}

export const composerJsonReader: Reader = {
  id: 'composer-json',
  ecosystem: 'Packagist',
  units: (tree) =>
    projectFiles(tree, 'composer.json').filter((path) => !findBeside(tree, path, 'composer.lock')),
  async read(path, _text, tree) {
    const manifest = await readManifest(tree, path);
    if (!manifest?.requests.length || (await isMember(tree, path, manifest.name)))
      return { declarations: [] };
    const lockfiles = [pathBeside(path, 'composer.lock')];
    return unlockedReading(manifest.requests, lockfiles, 'run composer update and commit composer.lock');
  },
};
