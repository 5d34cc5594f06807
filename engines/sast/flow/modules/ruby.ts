import { resolveFrom } from '../../../core/paths.js';
import { part, type SourceFile } from '../../syntax/node.js';
import { filesNamed, nearest } from './class-files.js';
import { type Definition, firstFound, type Module, type Resolver, type Target } from './definition.js';
import { classesIn, definitionsIn } from './outline.js';
import type { Shelf } from './shelf.js';

function snakeCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3_$2$4').toLowerCase();
}

function requiredBy(shelf: Shelf, file: SourceFile): string[] {
  return file.root.children.flatMap((node) => {
    const [loader, argument] = [part(node, 0).text, part(part(node, 1), 0)];
    if (node.kind !== 'call' || !loader.startsWith('require') || argument.kind !== 'string') return [];
    const name = argument.text.replace(/(?:\.rb)?$/, '.rb');
    const isRelative = loader === 'require_relative' || name.startsWith('.');
    const paths = isRelative ? [resolveFrom(file.path, name) ?? ''] : [`lib/${name}`, name];
    return paths.filter((path) => path !== '' && shelf.has(path));
  });
}

/** Rails loads `Admin::UserSearch` from `admin/user_search.rb`. */
function autoloaded(shelf: Shelf, from: SourceFile, namespace: string, name: string): Definition[] {
  const paths = filesNamed(shelf, `${snakeCase(name)}.rb`);
  const nested = paths.filter((path) => `/${path}`.includes(`/${snakeCase(namespace)}/`) || namespace === '');
  const shallowFirst = nested.toSorted((a, b) => a.split('/').length - b.split('/').length);
  return firstFound(nearest(shallowFirst, from), (path) =>
    shelf.openAll([path]).flatMap((file) => classesIn(file, name)),
  );
}

function required(shelf: Shelf, from: SourceFile, name: string): Definition[] {
  const files = shelf.openAll(shelf.search(requiredBy(shelf, from), (text) => text.includes(name)));
  return firstFound(files, (file) => firstFound([definitionsIn, classesIn], (search) => search(file, name)));
}

/** A module's `path` is the name of a constant that no file defines by itself. */
function member(shelf: Shelf, { path, from }: Module, name: string): Target[] {
  if (!/^[A-Z]/.test(name)) return [];
  const found = autoloaded(shelf, from, path, name);
  return found.length > 0 ? found : [{ path: name, from }];
}

export const RUBY: Resolver = {
  imported: () => [],
  member,
  unqualified(shelf, from, name) {
    const found = firstFound([classesIn, definitionsIn], (search) => search(from, name));
    if (found.length > 0) return found;
    const loaded = required(shelf, from, name);
    return loaded.length > 0 ? loaded : member(shelf, { path: '', from }, name);
  },
};
