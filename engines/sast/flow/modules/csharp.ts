import { part, type SourceFile } from '../../syntax/node.js';
import { filesNamed, nearest, neighboursOf } from './class-files.js';
import { type Definition, firstFound, type Module, type Resolver, type Target } from './definition.js';
import { classesIn, membersOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

const PLATFORM = /^(?:System|Microsoft)(?:\.|$)/;
const SMALL_FOLDER = 12;
const MAX_EXTENSION_FILES = 12;

function findClass(shelf: Shelf, from: SourceFile, name: string): Definition[] {
  if (!/^[A-Z]\w*$/.test(name)) return [];
  const namesakes = nearest(filesNamed(shelf, `${name}.cs`), from);
  const declares = (text: string): boolean =>
    text.includes(`class ${name}`) || text.includes(`interface ${name}`);
  const paths =
    namesakes.length > 0 ? namesakes : shelf.search(neighboursOf(shelf, from, SMALL_FOLDER), declares);
  return shelf.openAll(paths).flatMap((file) => classesIn(file, name));
}

/** A module's `path` is a namespace. */
function member(shelf: Shelf, { path, from }: Module, name: string): Target[] {
  if (PLATFORM.test(path)) return [];
  const found = findClass(shelf, from, name).filter(({ file }) => `.${file.namespace}`.endsWith(`.${path}`));
  return found.length > 0 ? found : [{ path: `${path}.${name}`, from }];
}

function qualified(shelf: Shelf, from: SourceFile, path: string): Target[] {
  const dot = path.lastIndexOf('.');
  if (dot === -1) return findClass(shelf, from, path);
  return member(shelf, { path: path.slice(0, dot), from }, path.slice(dot + 1));
}

/** What `using static` brings in. */
function staticMembers(shelf: Shelf, from: SourceFile, name: string): Definition[] {
  const owners = wildcardsOf(from).filter((path) => from.text.includes(`using static ${path};`));
  return firstFound(owners, (path) =>
    findClass(shelf, from, path.slice(path.lastIndexOf('.') + 1)).flatMap(({ file, node }) =>
      (membersOf(part(node, 2)).get(name) ?? []).map((each) => ({ file, node: each })),
    ),
  );
}

/** Extension methods of that name, in classes named for the purpose. */
export function extensionMethods(shelf: Shelf, from: SourceFile, name: string): Definition[] {
  if (shelf.refuses()) return [];
  const paths = nearest(shelf.list('**/*Extensions.cs'), from, MAX_EXTENSION_FILES);
  return shelf
    .openAll(shelf.search(paths, (text) => text.includes(` ${name}(this `)))
    .flatMap((file) => extensionsIn(file, name));
}

export function extensionsIn(file: SourceFile, name: string): Definition[] {
  if (!file.text.includes(` ${name}(this `)) return [];
  const classes = file.root.children.filter((node) => node.kind === 'class');
  return classes.flatMap((node) => membersOf(part(node, 2)).get(name) ?? []).map((node) => ({ file, node }));
}

export const CSHARP: Resolver = {
  imported: (shelf, from, node) => qualified(shelf, from, part(node, 0).text),
  member,
  unqualified(shelf, from, name) {
    const usings = wildcardsOf(from);
    const found = findClass(shelf, from, name);
    const isVisible = ({ file }: Definition): boolean =>
      usings.includes(file.namespace) || `${from.namespace}.`.startsWith(`${file.namespace}.`);
    // A class whose namespace is not named here may still come from a global using.
    const searches = [() => found.filter(isVisible), () => found, () => staticMembers(shelf, from, name)];
    const definitions = firstFound(searches, (search) => search());
    return definitions.length > 0 ? definitions : [{ path: name, from }];
  },
};
