import { folderOf, foldersAbove, inFolder } from '../../../core/paths.js';
import { EMPTY, part, type SourceFile } from '../../syntax/node.js';
import { firstFound, type Module, type Resolver, type Target } from './definition.js';
import { definitionsIn, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

/** Folders that may be on the module path: those above the importer that are no package, then the packages. */
function rootsOf(shelf: Shelf, importer: string): string[] {
  const folders = foldersAbove(importer);
  const plain = folders.filter((folder) => !shelf.has(inFolder(folder, '__init__.py')));
  return [...new Set([...plain, '', 'src'])];
}

/** A module's `path` is its dotted name, as `from` would write it. */
function fileOf(shelf: Shelf, { path, from }: Module): SourceFile | undefined {
  if (shelf.refuses()) return undefined;
  const dots = /^\.*/.exec(path)?.[0].length ?? 0;
  const relative = path.slice(dots).replaceAll('.', '/');
  const roots = dots > 0 ? foldersAbove(from.path).slice(dots - 1, dots) : rootsOf(shelf, from.path);
  const candidates = roots.flatMap((root) => {
    if (relative === '') return [inFolder(root, '__init__.py')];
    return [`${inFolder(root, relative)}.py`, `${inFolder(root, relative)}/__init__.py`];
  });
  return shelf.open(candidates.find((candidate) => shelf.has(candidate)));
}

function starred(shelf: Shelf, file: SourceFile, name: string, seen: Set<SourceFile>): Target[] {
  return firstFound(wildcardsOf(file), (path) => {
    const inner = fileOf(shelf, { path, from: file });
    if (!inner || seen.has(inner)) return [];
    const found = definitionsIn(inner, name);
    return found.length > 0 ? found : starred(shelf, inner, name, seen.add(inner));
  });
}

function member(shelf: Shelf, module: Module, name: string): Target[] {
  const file = fileOf(shelf, module);
  const inner = {
    ...module,
    path: module.path.endsWith('.') ? module.path + name : `${module.path}.${name}`,
  };
  if (!file) return [inner];
  const isPackage = file.path.endsWith('__init__.py');
  const found = definitionsIn(file, name);
  const isSubmodule = isPackage && shelf.has(inFolder(folderOf(file.path), `${name}.py`));
  // A package's `from . import views` means the module, not itself.
  const isOwnImport = found.some(({ node }) => node.kind === 'import' && part(node, 0).text === '.');
  if (isOwnImport || (isSubmodule && found.length === 0)) return [inner];
  return firstFound([() => found, () => starred(shelf, file, name, new Set()), () => [inner]], (search) =>
    search(),
  );
}

export const PYTHON: Resolver = {
  imported(shelf, from, node) {
    const path = part(node, 0).text;
    if (part(node, 1) !== EMPTY) return member(shelf, { path, from }, part(node, 1).text);
    return [{ path: part(node, 2) === EMPTY ? (path.split('.')[0] ?? path) : path, from }];
  },
  member,
  unqualified: (shelf, file, name) => starred(shelf, file, name, new Set()),
};
