import { folderOf, foldersAbove } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested, unevaluated } from '../declaration.js';
import { readRelated } from '../related-file.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { identityOf, packageName } from './location.js';
import { type Dependency, parseManifest } from './manifest.js';
import { parsePins, projectFolderOf } from './pins.js';

type Request = Pick<Dependency, 'name' | 'dev'>;

function parseXcodeProject(_path: string, text: string): Request[] {
  const names = [...text.matchAll(/repositoryURL = "([^"\n]*)"/g)].flatMap(
    ([, url = '']) => packageName(url) ?? [],
  );
  return names.map((name) => ({ name, dev: false }));
}

/** What an Xcode workspace asks for: the packages of its projects, and those of the local packages below it. */
async function xcodeRequests(unit: string, tree: Tree): Promise<Request[]> {
  const isBelow = (path: string): boolean => foldersAbove(path).includes(projectFolderOf(unit));
  const requests: Request[][] = [];
  for (const path of tree.list('**/project.pbxproj').filter(isBelow)) {
    requests.push((await readRelated(tree, path, parseXcodeProject)) ?? []);
  }
  for (const path of tree.list('**/Package.swift').filter(isBelow)) {
    requests.push((await readRelated(tree, path, parseManifest))?.dependencies ?? []);
  }
  return requests.flat();
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const pins = parsePins(unit, text);
  const unnamed = pins.filter(({ name }) => name === undefined).map(({ line }) => line);
  const unread: Unread = unevaluated(unit, unnamed, 'give it the URL of a repository');
  const isBeside = (path: string): boolean => folderOf(path) === folderOf(unit);
  const path = tree.list('**/Package.swift').find(isBeside);
  const asked = (await readRelated(tree, path, parseManifest, unread))?.dependencies ?? [];

  const direct = new Map<string, boolean>();
  const isInXcode = projectFolderOf(unit) !== folderOf(unit);
  for (const { name, dev } of isInXcode ? await xcodeRequests(unit, tree) : asked) {
    direct.set(identityOf(name), dev && (direct.get(identityOf(name)) ?? true));
  }
  const declarations = pins.flatMap(({ name, version, line }, index): Declaration[] => {
    if (name === undefined) return [];
    const dev = direct.get(identityOf(name));
    return [{ id: String(index), name, version, line, direct: dev !== undefined, dev, requires: [] }];
  });

  // The pins may come from a manifest for another Swift version, which can ask for other packages.
  const hasOtherManifests = tree.list('**/Package@swift-*.swift').some(isBeside);
  const pinned = new Set(declarations.map(({ name }) => identityOf(name)));
  const missing = asked
    .filter(({ name, certain }) => certain && !hasOtherManifests && !pinned.has(identityOf(name)))
    .map((dependency) => requested({ ...dependency, path, version: undefined }));
  return { declarations: [...declarations, ...missing], unread };
}

export const packageResolved: Reader = {
  id: 'swift-resolved',
  ecosystem: 'SwiftURL',
  units: (tree) => tree.list('**/Package.resolved'),
  read,
};
