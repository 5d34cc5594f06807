import { folderOf, foldersAbove, inFolder } from '../../../core/paths.js';
import { EMPTY, part, type SourceFile } from '../../syntax/node.js';
import { libraryCrate } from './cargo.js';
import { firstFound, isDefinition, type Module, type Resolver, type Target } from './definition.js';
import { definitionsIn, membersOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

const ROOT_FILES = ['mod.rs', 'lib.rs', 'main.rs'];

/** A module's `path` is the folder in which the files of its own modules lie. */
function moduleOf(file: SourceFile): Module {
  const isRoot = ROOT_FILES.some((name) => file.path === name || file.path.endsWith(`/${name}`));
  return { path: isRoot ? folderOf(file.path) : file.path.replace(/\.rs$/, ''), from: file };
}

function filesOf(shelf: Shelf, { path }: Module): string[] {
  return [`${path}.rs`, ...ROOT_FILES.map((name) => inFolder(path, name))].filter((each) => shelf.has(each));
}

function crateOf(shelf: Shelf, from: SourceFile): Module[] {
  const isRoot = (folder: string): boolean =>
    ['lib.rs', 'main.rs'].some((name) => shelf.has(inFolder(folder, name)));
  const path = foldersAbove(from.path).find(isRoot);
  return path === undefined ? [] : [{ path, from }];
}

function inFile(shelf: Shelf, file: SourceFile, name: string, seen: Set<SourceFile>): Target[] {
  const found = definitionsIn(file, name).filter(
    ({ node }) => node.text !== 'module' || part(node, 2) !== EMPTY,
  );
  if (found.length > 0) return found;
  const inner = { path: inFolder(moduleOf(file).path, name), from: file };
  if (filesOf(shelf, inner).length > 0) return [inner];
  if (seen.has(file)) return [];
  seen.add(file);
  return firstFound(wildcardsOf(file), (path) => follow(shelf, file, [...path.split('.'), name], seen));
}

function member(shelf: Shelf, module: Module, name: string, seen: Set<SourceFile>): Target[] {
  if (name === 'super') return [{ ...module, path: folderOf(module.path) }];
  const inner = { ...module, path: inFolder(module.path, name) };
  const isSubmodule = filesOf(shelf, inner).length > 0;
  if (isSubmodule) return [inner];
  return firstFound(filesOf(shelf, module), (path) =>
    shelf.openAll([path]).flatMap((file) => inFile(shelf, file, name, seen)),
  );
}

function start(shelf: Shelf, file: SourceFile, name: string, seen: Set<SourceFile>): Target[] {
  if (name === 'crate') return crateOf(shelf, file);
  if (name === 'self') return [moduleOf(file)];
  if (name === 'super') return member(shelf, moduleOf(file), name, seen);
  if (/^(?:std|core|alloc)$/.test(name)) return [];
  const own = inFile(shelf, file, name, seen);
  return own.length > 0 ? own : libraryCrate(shelf, file, name);
}

function follow(
  shelf: Shelf,
  file: SourceFile,
  [first = '', ...names]: string[],
  seen: Set<SourceFile>,
): Target[] {
  const step = (target: Target, name: string): Target[] => {
    if (!isDefinition(target)) return member(shelf, target, name, seen);
    if (target.node.kind !== 'class') return [];
    return (membersOf(part(target.node, 2)).get(name) ?? []).map((node) => ({ file: target.file, node }));
  };
  const roots = start(shelf, file, first, seen);
  return names.reduce((targets, name) => targets.flatMap((target) => step(target, name)), roots);
}

export const RUST: Resolver = {
  imported(shelf, file, node) {
    const names = [...part(node, 0).text.split('.'), part(node, 1).text].filter((name) => name !== '');
    return follow(shelf, file, names, new Set());
  },
  member: (shelf, module, name) => member(shelf, module, name, new Set()),
  unqualified: (shelf, file, name) => start(shelf, file, name, new Set()),
};
