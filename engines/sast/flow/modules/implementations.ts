import { escapeGlob } from '../../../core/paths.js';
import { lastName, part, type SourceFile } from '../../syntax/node.js';
import { extensionOf, nearest, neighboursOf } from './class-files.js';
import type { Definition } from './definition.js';
import { classesIn, membersOf, outlineOf } from './outline.js';
import type { Shelf } from './shelf.js';

const MAX_CANDIDATES = 24;
const MAX_IMPLEMENTATIONS = 6;

/** The classes of a file that extend or implement one of that name. */
export function subclassesIn(file: SourceFile, name: string): Definition[] {
  const classes = [...outlineOf(file).classes.values()].flat();
  const derived = classes.filter((node) => part(node, 1).children.some((base) => lastName(base) === name));
  return derived.map((node) => ({ file, node }));
}

/** A Rust type's methods may be in `impl` blocks of the files beside it, or of its submodules. */
export function distantMethods(shelf: Shelf, { file, node }: Definition, name: string): Definition[] {
  const type = lastName(part(node, 0));
  const submodules = shelf.list(`${escapeGlob(file.path.replace(/\.rs$/, ''))}/*.rs`);
  const candidates = [...neighboursOf(shelf, file), ...submodules.slice(0, MAX_CANDIDATES)];
  const paths = shelf.search(
    candidates,
    (text) => text.includes(`impl ${type} `) && text.includes(`fn ${name}`),
  );
  return shelf
    .openAll(paths.slice(0, MAX_IMPLEMENTATIONS))
    .flatMap((each) => classesIn(each, type))
    .flatMap((block) =>
      (membersOf(part(block.node, 2)).get(name) ?? []).map((method) => ({ ...block, node: method })),
    );
}

/** Looks in the files beside an interface, and in those that are named after it, as `UserServiceImpl` is. */
export function implementationsOf(shelf: Shelf, { file, node }: Definition): Definition[] {
  const name = lastName(part(node, 0));
  if (!/^\w+$/.test(name)) return [];
  const stem = name.replace(/^(?:I|Abstract|Base)(?=[A-Z])|(?<=.)(?:Interface|Base)$/, '');
  const words = stem.replace(/(?<=[a-z])(?=[A-Z])/g, '*');
  const namesakes = nearest(shelf.list(`**/*${words}*${extensionOf(file)}`), file, MAX_CANDIDATES);
  const candidates = [...new Set([...namesakes, ...nearest(neighboursOf(shelf, file), file, Infinity)])];
  const derives = new RegExp(
    `\\b(?:class|record)\\s[^{;=]{0,300}?[\\s:,(<]${name}\\b|\\bimpl\\b.{0,80}\\b${name}\\b`,
  );
  const paths = shelf.search(candidates, (text) => text.includes(name) && derives.test(text));
  const files = shelf.openAll(paths.filter((path) => path !== file.path).slice(0, MAX_IMPLEMENTATIONS));
  return files.flatMap((each) => subclassesIn(each, name));
}
