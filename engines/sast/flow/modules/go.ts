import { escapeGlob, folderOf, foldersAbove, inFolder } from '../../../core/paths.js';
import { part, type SourceFile } from '../../syntax/node.js';
import { type Definition, firstFound, type Module, type Resolver } from './definition.js';
import { definitionsIn, outlineOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

const PREDECLARED =
  /^(?:_|any|append|bool|byte|cap|clear|close|copy|delete|error|float\d+|iota|len|make|max|min|new|panic|print(?:ln)?|recover|rune|string|u?int\d*)$/;

const searches = new WeakMap<Shelf, Map<string, string[]>>();

/** The files of a package whose text matches. */
function filesWith(shelf: Shelf, folder: string, name: string, pattern: string): SourceFile[] {
  if (shelf.refuses()) return [];
  const paths = shelf.list(inFolder(escapeGlob(folder), '*.go')).filter((path) => !path.endsWith('_test.go'));
  let regex: RegExp | undefined;
  const holds = (text: string): boolean =>
    text.includes(name) && (regex ??= new RegExp(pattern, 'm')).test(text);
  const known = searches.get(shelf) ?? new Map<string, string[]>();
  const found = known.get(folder + pattern) ?? shelf.search(paths, holds);
  searches.set(shelf, known.set(folder + pattern, found));
  return shelf.openAll(found);
}

function inPackage(shelf: Shelf, folder: string, name: string): Definition[] {
  if (!/^\w+$/.test(name)) return [];
  const pattern = `^(?:(?:func|type|var|const) ${name}\\b|\\t${name}(?: +[\\w.*]+)? += |\\t${name} +(?:struct|interface) )`;
  return filesWith(shelf, folder, name, pattern).flatMap((file) => definitionsIn(file, name));
}

/** Methods of that name in the package of a file, on one type or on any. */
export function goMethods(
  shelf: Shelf,
  file: SourceFile,
  type: string | undefined,
  name: string,
): Definition[] {
  const methodsIn = (each: SourceFile): Definition[] => {
    const { methods } = outlineOf(each);
    const all = type === undefined ? [...methods.values()].flat() : (methods.get(type) ?? []);
    return all.filter((node) => part(node, 0).text === name).map((node) => ({ file: each, node }));
  };
  const own = type === undefined ? [] : methodsIn(file);
  if (own.length > 0 || !/^\w+$/.test(name + (type ?? ''))) return own;
  const pattern = `^func \\([^)\\n]*\\b${type ?? '\\w+'}\\b[^)\\n]*\\) ${name}\\(`;
  return filesWith(shelf, folderOf(file.path), name, pattern).flatMap(methodsIn);
}

/** A module's `path` is the package's folder. */
function packageOf(shelf: Shelf, from: SourceFile, importPath: string): Module[] {
  if (shelf.refuses()) return [];
  const roots = foldersAbove(from.path).filter((folder) => shelf.has(inFolder(folder, 'go.mod')));
  return firstFound(roots, (root) => {
    const name = /^module\s+"?([^\s"]+)/m.exec(shelf.text(inFolder(root, 'go.mod')) ?? '')?.[1];
    if (name === importPath) return [{ path: root, from }];
    if (name === undefined || !importPath.startsWith(`${name}/`)) return [];
    return [{ path: inFolder(root, importPath.slice(name.length + 1)), from }];
  });
}

export const GO: Resolver = {
  imported: (shelf, file, node) => packageOf(shelf, file, part(node, 0).text),
  member: (shelf, module, name) => inPackage(shelf, module.path, name),
  unqualified(shelf, file, name) {
    if (PREDECLARED.test(name)) return [];
    const dotted = wildcardsOf(file).flatMap((path) => packageOf(shelf, file, path));
    const folders = [folderOf(file.path), ...dotted.map(({ path }) => path)];
    return firstFound(folders, (folder) => inPackage(shelf, folder, name));
  },
};
