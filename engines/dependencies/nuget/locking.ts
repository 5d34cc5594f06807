import { findFile, folderOf, inFolder, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';

export function listProjects(tree: Tree): string[] {
  return tree.list('**/*.{csproj,fsproj,vbproj}');
}

/** The lockfiles that NuGet looks for beside a project, in its order. */
export function lockfilesFor(project: string): string[] {
  const name = nameOf(project)
    .replace(/\.\w+$/, '')
    .replaceAll(' ', '_');
  return [`packages.${name}.lock.json`, 'packages.lock.json'].map((each) =>
    inFolder(folderOf(project), each),
  );
}

export function lockfileOf(project: string, tree: Tree): string | undefined {
  return lockfilesFor(project)
    .map((path) => findFile(tree, path))
    .find((path) => path !== undefined);
}
