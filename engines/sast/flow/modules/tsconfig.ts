import { parse } from 'jsonc-parser';
import { foldersAbove, inFolder, resolveFrom } from '../../../core/paths.js';
import type { Shelf } from './shelf.js';

/** Where a configuration sends the names of modules. Each path is from the repository's root. */
interface Aliases {
  baseUrl: string | undefined;
  paths: [pattern: string, targets: string[]][] | undefined;
}

const MAX_EXTENSIONS = 4;
const MAX_BRACKETS = 2000;
const parsed = new WeakMap<Shelf, Map<string, Aliases>>();

function entriesOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === 'object' && value !== null ? Object.entries(value) : []);
}

function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

function readAliases(shelf: Shelf, path: string, depth: number): Aliases {
  const text = shelf.text(path) ?? '';
  // The parser recurses, and no real configuration has this many objects.
  const isSane = text.split(/[[{]/, MAX_BRACKETS).length < MAX_BRACKETS;
  const config = entriesOf(isSane ? parse(text) : undefined);
  const options = entriesOf(config.get('compilerOptions'));
  const parents = stringsOf(config.get('extends'))
    .filter((parent) => parent.startsWith('.') && depth < MAX_EXTENSIONS)
    .slice(-MAX_EXTENSIONS)
    .flatMap((parent) => resolveFrom(path, parent.endsWith('.json') ? parent : `${parent}.json`) ?? [])
    .map((parent) => readAliases(shelf, parent, depth + 1));
  const [ownBase] = stringsOf(options.get('baseUrl'));
  const inheritedBase = parents.findLast((parent) => parent.baseUrl !== undefined)?.baseUrl;
  const baseUrl = ownBase === undefined ? inheritedBase : resolveFrom(path, ownBase);
  if (!options.has('paths')) return { baseUrl, paths: parents.findLast((parent) => parent.paths)?.paths };
  const anchor = baseUrl === undefined ? path : inFolder(baseUrl, 'file');
  const paths: Aliases['paths'] = [...entriesOf(options.get('paths'))].map(([pattern, targets]) => [
    pattern,
    stringsOf(targets).flatMap((target) => resolveFrom(anchor, target) ?? []),
  ]);
  return { baseUrl, paths };
}

function expand(pattern: string, targets: string[], specifier: string): string[] {
  const [prefix = '', suffix] = pattern.split('*');
  if (suffix === undefined) return pattern === specifier ? targets : [];
  if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
  const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
  return targets.map((target) => target.replace('*', () => middle));
}

/** The paths that the nearest tsconfig.json or jsconfig.json gives a module name, without extensions. */
export function aliasedPaths(shelf: Shelf, importer: string, specifier: string): string[] {
  const path = foldersAbove(importer)
    .flatMap((folder) => [inFolder(folder, 'tsconfig.json'), inFolder(folder, 'jsconfig.json')])
    .find((candidate) => shelf.has(candidate));
  if (path === undefined) return [];
  const known = parsed.get(shelf) ?? new Map<string, Aliases>();
  const aliases = known.get(path) ?? readAliases(shelf, path, 0);
  parsed.set(shelf, known.set(path, aliases));
  const mapped = (aliases.paths ?? []).flatMap(([pattern, targets]) => expand(pattern, targets, specifier));
  return aliases.baseUrl === undefined ? mapped : [...mapped, inFolder(aliases.baseUrl, specifier)];
}
