import { lastName, part, type SourceFile } from '../../syntax/node.js';
import { nearest } from './class-files.js';
import type { Definition } from './definition.js';
import { goMethods } from './go.js';
import { classesIn, membersOf, outlineOf } from './outline.js';
import type { Shelf } from './shelf.js';

const MAX_CANDIDATES = 40;
const MAX_FILES = 4;
/** Where layered applications keep what stands behind their interfaces. */
const LAYER =
  /repo|stor(?:e|age)|dao|\b(?:db|pg|svc)\b|database|postgres|sql|mongo|service|usecase|adapter|impl/i;

const layerFiles = new WeakMap<Shelf, string[]>();

/** A service that holds a `Repository` often has methods of the same names, and is no implementation. */
function holds({ file, node }: Definition, interfaceName: string): boolean {
  const fields = classesIn(file, part(part(node, 5), 1).text).flatMap((type) => part(type.node, 2).children);
  return fields.some((field) => lastName(part(field, 1)) === interfaceName);
}

function methodsIn(file: SourceFile, name: string, required: string[]): Definition[] {
  return [...outlineOf(file).methods.values()]
    .filter((methods) => required.every((each) => methods.some((method) => part(method, 0).text === each)))
    .flatMap((methods) => methods.filter((method) => part(method, 0).text === name))
    .map((node) => ({ file, node }));
}

function inOtherPackages(shelf: Shelf, { file, node }: Definition, name: string): Definition[] {
  if (shelf.refuses()) return [];
  const paths = layerFiles.get(shelf) ?? shelf.list('**/*.go').filter((path) => LAYER.test(path));
  layerFiles.set(shelf, paths);
  const required = [...membersOf(part(node, 2)).keys()];
  const hasAll = (text: string): boolean => required.every((each) => text.includes(`) ${each}(`));
  const found = shelf.search(nearest(paths, file, MAX_CANDIDATES), hasAll).slice(0, MAX_FILES);
  return shelf.openAll(found).flatMap((each) => methodsIn(each, name, required));
}

/** Go names no implementations: they are the types of the package with the method, or else others with every method. */
export function goImplementations(shelf: Shelf, type: Definition, name: string): Definition[] {
  const isImplementation = (method: Definition): boolean => !holds(method, part(type.node, 0).text);
  const own = goMethods(shelf, type.file, undefined, name);
  return own.some(isImplementation) ? own : inOtherPackages(shelf, type, name).filter(isImplementation);
}
