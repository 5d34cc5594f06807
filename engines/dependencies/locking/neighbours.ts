import type { Source } from '../../core/formats/shape.js';
import { findFile, folderOf, foldersAbove, inFolder } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import { orUnread } from '../related-file.js';

export function pathBeside(path: string, name: string): string {
  return inFolder(folderOf(path), name);
}

export function findBeside(tree: Tree, path: string, name: string): string | undefined {
  return findFile(tree, pathBeside(path, name));
}

/** The file at a path, in whatever case the tree spells it. */
export async function readSource(tree: Tree, wanted: string, advice: string): Promise<Source | undefined> {
  const path = findFile(tree, wanted);
  if (path === undefined) return undefined;
  return { path, text: (await readText(tree, path)) ?? '', advice };
}

/** The lockfiles of one name in the folders above a manifest's own, each with the way down to that folder. */
export async function lockfilesAbove(
  tree: Tree,
  manifest: string,
  name: string,
): Promise<{ source: Source; member: string }[]> {
  const found = [];
  for (const folder of foldersAbove(manifest).slice(1)) {
    const source = await orUnread([], () => readSource(tree, inFolder(folder, name), ''));
    if (source) found.push({ source, member: folderOf(manifest).slice(inFolder(folder, '').length) });
  }
  return found;
}
