import { posix } from 'node:path';
import type { Tree } from './tree.js';

const INSTALLED_COPY =
  /(?:^|\/)(?:node_modules|bower_components|site-packages|\.yarn|\.build\/checkouts|Carthage\/Checkouts|Pods|vendor\/(?:bundle|cache))\//;

/** True inside folders where package managers unpack other people's projects, lockfiles included. */
export function isInstalledCopy(path: string): boolean {
  return INSTALLED_COPY.test(path);
}

/** The folder of a path; the root is ''. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function inFolder(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** The folders above a path, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) folders.push(folderOf(folder));
  return folders;
}

/** Resolves a path that a file gives relative to its own folder. Undefined if it leaves the tree. */
export function resolveFrom(file: string, relative: string): string | undefined {
  const spelled = relative.replaceAll('\\', '/');
  if (spelled.startsWith('/') || /^[a-z][a-z0-9+.-]*:/i.test(spelled)) return undefined;
  const joined = posix.join(folderOf(file), spelled).replace(/\/$/, '');
  if (joined === '..' || joined.startsWith('../')) return undefined;
  return joined === '.' ? '' : joined;
}

export function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
}

/** The path as the tree spells it, which may be in another case. */
export function findFile(tree: Tree, path: string): string | undefined {
  const matches = tree.list(escapeGlob(path));
  return matches.includes(path) ? path : matches[0];
}
