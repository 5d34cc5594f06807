import { escapeGlob } from '../../../core/paths.js';
import { part, type SourceFile } from '../../syntax/node.js';
import { filesNamed, nearest, neighboursOf } from './class-files.js';
import { type Definition, firstFound, type Module, type Resolver, type Target } from './definition.js';
import { classesIn, hasModifier, membersOf, outlineOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';

interface ExtensionFile {
  path: string;
  names: Set<string>;
}

const PLATFORM = /^(?:System|Microsoft)(?:\.|$)/;
const SMALL_FOLDER = 12;
const MAX_EXTENSION_FILES = 12;
const MAX_NAME = 100;

const surroundings = new WeakMap<Shelf, Map<SourceFile, string[]>>();
const extensions = new WeakMap<Shelf, Map<SourceFile, ExtensionFile[]>>();

/** The files of a file's own folder, and of those named after the namespaces that it uses, where they are few. */
function surroundingsOf(shelf: Shelf, from: SourceFile): string[] {
  const byFile: Map<SourceFile, string[]> = surroundings.get(shelf) ?? new Map();
  const known = byFile.get(from);
  if (known) return known;
  const used = wildcardsOf(from)
    .filter((namespace) => !PLATFORM.test(namespace))
    .map((namespace) => shelf.list(`**/${escapeGlob(namespace.slice(namespace.lastIndexOf('.') + 1))}/*.cs`))
    .filter((folder) => folder.length <= SMALL_FOLDER);
  const paths = [
    ...new Set([...neighboursOf(shelf, from, SMALL_FOLDER), ...nearest(used.flat(), from, 2 * SMALL_FOLDER)]),
  ];
  surroundings.set(shelf, byFile.set(from, paths));
  return paths;
}

function findClass(shelf: Shelf, from: SourceFile, name: string): Definition[] {
  if (!/^[A-Z]\w*$/.test(name) || shelf.refuses()) return [];
  const namesakes = nearest(filesNamed(shelf, `${name}.cs`), from);
  const declares = (text: string): boolean =>
    text.includes(`class ${name}`) || text.includes(`interface ${name}`);
  const paths = namesakes.length > 0 ? namesakes : shelf.search(surroundingsOf(shelf, from), declares);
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
  const statics = outlineOf(from).imports.filter(({ start }) => from.text.startsWith('using static ', start));
  const owners = statics.map((node) => part(node, 0).text);
  return firstFound(owners, (path) =>
    findClass(shelf, from, path.slice(path.lastIndexOf('.') + 1)).flatMap(({ file, node }) =>
      (membersOf(part(node, 2)).get(name) ?? []).map((each) => ({ file, node: each })),
    ),
  );
}

function extensionNames(text: string): Set<string> {
  const names = new Set<string>();
  for (let at = text.indexOf('(this '); at !== -1; at = text.indexOf('(this ', at + 1))
    names.add(/(\w+)(?:<[^<>]*>)?$/.exec(text.slice(Math.max(0, at - MAX_NAME), at))?.[1] ?? '');
  return names;
}

function extensionsIn(file: SourceFile, name: string): Definition[] {
  const classes = file.root.children.filter((node) => node.kind === 'class' && hasModifier(node, 'static'));
  const methods = classes.flatMap((node) => membersOf(part(node, 2)).get(name) ?? []);
  return methods
    .filter((node) => file.text.startsWith('(this ', part(node, 1).start))
    .map((node) => ({ file, node }));
}

/** Extension methods of that name: in the file, or with `isWorthSearch` in the nearest files named for the purpose. */
export function extensionMethods(
  shelf: Shelf,
  from: SourceFile,
  name: string,
  isWorthSearch: boolean,
): Definition[] {
  const own = extensionsIn(from, name);
  if (own.length > 0 || !isWorthSearch || shelf.refuses()) return own;
  const byFile: Map<SourceFile, ExtensionFile[]> = extensions.get(shelf) ?? new Map();
  let nearby = byFile.get(from);
  if (!nearby) {
    const paths = shelf.search(
      nearest(shelf.list('**/*Extensions.cs'), from, MAX_EXTENSION_FILES),
      () => true,
    );
    nearby = paths.map((path) => ({ path, names: extensionNames(shelf.text(path) ?? '') }));
    extensions.set(shelf, byFile.set(from, nearby));
  }
  const paths = nearby.filter(({ names }) => names.has(name)).map(({ path }) => path);
  return shelf.openAll(paths).flatMap((file) => extensionsIn(file, name));
}

export const CSHARP: Resolver = {
  imported: (shelf, from, node) => qualified(shelf, from, part(node, 0).text),
  member,
  unqualified(shelf, from, name) {
    if (shelf.refuses()) return [];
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
