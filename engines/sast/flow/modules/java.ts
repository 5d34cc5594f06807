import { folderOf } from '../../../core/paths.js';
import { part, type SourceFile } from '../../syntax/node.js';
import { filesNamed, nearest } from './class-files.js';
import { type Definition, firstFound, type Module, type Resolver, type Target } from './definition.js';
import { classesIn, membersOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

const PLATFORM = /^(?:java|javax|jakarta)(?:\.|$)/;
const TYPE_NAME = /^[A-Z]/;

function findClass(shelf: Shelf, from: SourceFile, namespace: string, name: string): Definition[] {
  if (PLATFORM.test(namespace)) return [];
  const namesakes = filesNamed(shelf, `${name}.java`);
  const folder = namespace === from.namespace ? folderOf(from.path) : undefined;
  const suffix = `/${namespace.replaceAll('.', '/')}/${name}.java`;
  const placed = namesakes.filter((path) => folderOf(path) === folder || `/${path}`.endsWith(suffix));
  // A file need not lie in the folders that its package names.
  const declares = (text: string): boolean => text.includes(`package ${namespace};`);
  const paths = placed.length > 0 ? nearest(placed, from) : shelf.search(nearest(namesakes, from), declares);
  return firstFound(paths, (path) => shelf.openAll([path]).flatMap((file) => classesIn(file, name)));
}

/** A module's `path` is a package, which may go on into a class and its nested classes. */
function member(shelf: Shelf, { path, from }: Module, name: string): Target[] {
  const names = [...path.split('.'), name];
  const classAt = names.findIndex((each) => TYPE_NAME.test(each));
  if (classAt === -1) return [{ path: names.join('.'), from }];
  const outer = findClass(shelf, from, names.slice(0, classAt).join('.'), names[classAt] ?? '');
  const step = (found: Definition[], inner: string): Definition[] =>
    found.flatMap(({ file, node }) =>
      (membersOf(part(node, 2)).get(inner) ?? []).map((each) => ({ file, node: each })),
    );
  return names.slice(classAt + 1).reduce(step, outer);
}

export const JAVA: Resolver = {
  imported: (shelf, from, node) => member(shelf, { path: part(node, 0).text, from }, part(node, 1).text),
  member,
  unqualified(shelf, from, name) {
    if (TYPE_NAME.test(name) && shelf.refuses()) return [];
    const wildcards = wildcardsOf(from);
    const statics = wildcards.filter((path) => /\.[A-Z]/.test(path));
    const isType = TYPE_NAME.test(name);
    const own = isType ? findClass(shelf, from, from.namespace, name) : [];
    if (own.length > 0) return own;
    const found = firstFound(isType ? wildcards : statics, (path) => member(shelf, { path, from }, name));
    return found.length > 0 || isType ? found : [{ path: name, from }];
  },
};
