import { folderOf, foldersAbove, inFolder, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import type { Reader } from '../reader.js';
import { pathBeside } from '../locking/neighbours.js';
import { unlockedReading } from '../locking/requests.js';
import { MANIFEST_ADVICE, type NpmRequest, parseManifest } from './manifest.js';
import { hasLockfile, LOCKFILES, readMember, readProject } from './project.js';
import { isLocal } from './specifier.js';
import { workspaceMatcher } from './workspace-patterns.js';

/** True when the request copies that folder in, so that its dependencies are locked with the rest. */
function installsFolder({ path, specifier }: NpmRequest, folder: string): boolean {
  const location = /^(?:file|portal):(.*)/.exec(specifier)?.[1];
  return location !== undefined && resolveFrom(path, location) === folder;
}

/** True when a lockfile, or the unit of a workspace root, answers for this manifest. */
async function isCovered(tree: Tree, path: string): Promise<boolean> {
  const folder = folderOf(path);
  if (hasLockfile(tree, folder)) return true;
  let underLockfile = false;
  for (const above of foldersAbove(path).slice(1).reverse()) {
    const { manifest, workspaces } = await readMember(tree, above, []);
    const isLocked = hasLockfile(tree, above);
    const isMember = workspaceMatcher(workspaces)(folder.slice(inFolder(above, '').length));
    if (isMember && (isLocked || manifest)) return true;
    underLockfile ||= isLocked;
    if (underLockfile && manifest?.requests.some((request) => installsFolder(request, folder))) return true;
  }
  return false;
}

export const packageJsonReader: Reader = {
  id: 'package-json',
  ecosystem: 'npm',
  units: (tree) => tree.list('**/package.json'),
  async read(path, text, tree) {
    if (await isCovered(tree, path)) return { declarations: [] };
    // A broken member is only noted, but a broken root leaves nothing to say.
    parseManifest({ path, text, advice: MANIFEST_ADVICE });
    const { manifests, memberNames, unread } = await readProject(tree, folderOf(path));
    const requests = [...manifests.values()]
      .flatMap((manifest) => manifest.requests)
      .filter(({ name, specifier }) => !isLocal(specifier) && !memberNames.has(name));
    const lockfiles = LOCKFILES.map((name) => pathBeside(path, name));
    return {
      ...unlockedReading(requests, lockfiles, 'commit the one that your package manager writes'),
      unread,
    };
  },
};
