import { inFolder, resolveFrom } from '../../../core/paths.js';
import { type Node, part, type SourceFile } from '../../syntax/node.js';
import { firstFound, type Module, type Resolver, type Target } from './definition.js';
import { definitionsIn, hasModifier, outlineOf, wildcardsOf } from './outline.js';
import type { Shelf } from './shelf.js';
import { aliasedPaths } from './tsconfig.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts'];
const SCRIPT = /\.[cm]?[jt]sx?$/;

function fileAt(shelf: Shelf, path: string): string | undefined {
  // TypeScript imports `./a.ts` as `./a.js`.
  const stem = path.replace(SCRIPT, '');
  const candidates = [
    ...(stem === path ? [] : [path]),
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => inFolder(path, `index${extension}`)),
  ];
  return candidates.find((candidate) => shelf.has(candidate));
}

export function scriptModule(shelf: Shelf, file: SourceFile, specifier: string): Module[] {
  if (specifier.startsWith('node:') || shelf.refuses()) return [];
  const isRelative = /^\.\.?(?:\/|$)/.test(specifier);
  const paths = isRelative ? [resolveFrom(file.path, specifier)] : aliasedPaths(shelf, file.path, specifier);
  return firstFound(paths, (each) => {
    const path = each === undefined ? undefined : fileAt(shelf, each);
    return path === undefined ? [] : [{ path, from: file }];
  });
}

function dotted(node: Node): string {
  return node.kind === 'member' ? `${dotted(part(node, 0))}.${part(node, 1).text}` : node.text;
}

function assignedTo(file: SourceFile, ...targets: string[]): Node[] {
  const { attachments } = outlineOf(file);
  return [...(attachments.get('module') ?? []), ...(attachments.get('exports') ?? [])]
    .filter((node) => targets.includes(dotted(part(node, 0))))
    .map((node) => part(node, 1));
}

/** `export { a as b }` and `export { a as b } from './c'`. */
function listed(file: SourceFile, name: string): Target[] {
  const entry = outlineOf(file).imports.find((node) => {
    const inner = part(node, 0);
    return node.kind === 'other' && (inner.kind === 'import' ? part(inner, 2) : part(node, 1)).text === name;
  });
  return entry ? [{ file, node: part(entry, 0) }] : [];
}

function declared(file: SourceFile, name: string): Target[] {
  if (name !== 'default') return definitionsIn(file, name).filter(({ node }) => hasModifier(node, 'export'));
  const node = file.root.children.find((each) => hasModifier(each, 'default'));
  if (node) return [{ file, node }];
  return definitionsIn(file, name).map((definition) => ({ file, node: part(definition.node, 2) }));
}

function commonJs(file: SourceFile, name: string): Target[] {
  const named = assignedTo(file, `exports.${name}`, `module.exports.${name}`);
  if (named.length > 0) return named.map((node) => ({ file, node }));
  return assignedTo(file, 'module.exports').map((node) =>
    name === 'default' ? { file, node } : { file, node, key: name },
  );
}

function exported(shelf: Shelf, module: Module, name: string, seen: Set<string>): Target[] {
  const file = seen.has(module.path) ? undefined : shelf.open(module.path);
  if (!file) return [];
  seen.add(module.path);
  const own = firstFound([listed, declared, commonJs], (search) => search(file, name));
  if (own.length > 0) return own;
  if (name === 'default') return [module];
  return firstFound(wildcardsOf(file), (specifier) =>
    scriptModule(shelf, file, specifier)
      .filter(
        ({ path }) =>
          shelf.search([path], (text) => text.includes(name) || text.includes('export *')).length > 0,
      )
      .flatMap((inner) => exported(shelf, inner, name, seen)),
  );
}

export const JAVASCRIPT: Resolver = {
  imported(shelf, file, node) {
    const name = part(node, 1).text;
    const modules = scriptModule(shelf, file, part(node, 0).text);
    return name === '*' ? modules : modules.flatMap((module) => exported(shelf, module, name, new Set()));
  },
  member: (shelf, module, name) => exported(shelf, module, name, new Set()),
  unqualified: (_shelf, file, name) => (name === 'exports' ? [{ path: file.path, from: file }] : []),
};
