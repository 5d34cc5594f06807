import type { CodeUse } from '../../core/code-use.js';
import type { Observation } from '../../core/observation.js';
import { folderOf, foldersAbove } from '../../core/paths.js';
import type { Package } from '../packages.js';
import type { AffectedPackage } from './osv.js';

/** What the repository's own code does with the vulnerable code. Undefined is not known. */
interface Use {
  imported?: boolean;
  called?: boolean;
  /** Files that call it or, failing that, import it. */
  files: string[];
  symbols: string[];
}

/** A function, or a method and its type. */
interface Callable {
  type?: string;
  name: string;
  written: string;
  isStandard?: boolean;
}

/** A file that imports vulnerable code, and the names that it uses from there. */
interface Importer {
  file: CodeUse;
  names: string;
  callables: Callable[];
}

export interface Subject {
  copies: Package[];
  /** The package's entries in every record of the alias group. */
  entries: AffectedPackage[];
}

export type Reach = Pick<Observation, 'evidence' | 'reachable'>;

const MAX_EXAMPLES = 5;

function has(names: string, name: string): boolean {
  return ` ${names} `.includes(` ${name} `);
}

function isBelow(path: string, module: string): boolean {
  return path === module || path.startsWith(`${module}/`);
}

/** With no types to go by, a method counts by its name in a file that imports its package. */
function isCalled({ file, names }: Importer, { type, name, isStandard }: Callable): boolean {
  if (type === undefined) return has(names, name);
  // Nearly every file imports the standard library and calls some `Get` or `Read`, so there the type must show too.
  return has(file.methods, name) && (!isStandard || names.includes(type));
}

/** Through a dot import, in another file, or by the library itself through an interface. */
function mayBeCalled({ names }: Importer, { type, name }: Callable, files: CodeUse[]): boolean {
  if (has(names, '*')) return true;
  if (type === undefined) return false;
  const isHeld = has(names, type) || has(names, `New${type}`) || has(names, 'New');
  return isHeld || files.some((file) => has(file.methods, name));
}

function useOf(importers: Importer[], files: CodeUse[]): Use {
  const callers = importers.filter((importer) => importer.callables.some((each) => isCalled(importer, each)));
  const symbols = callers.flatMap((caller) => caller.callables.filter((each) => isCalled(caller, each)));
  const shown = (callers.length > 0 ? callers : importers).map(({ file }) => file.path);
  const use = { imported: true, files: shown, symbols: symbols.map(({ written }) => written) };
  if (callers.length > 0) return { ...use, called: true };
  const distinct = new Map(
    importers.map((importer) => [`${importer.callables[0]?.written} ${importer.names}`, importer]),
  );
  const isOpen = [...distinct.values()].some(
    (importer) =>
      importer.callables.length === 0 ||
      importer.callables.some((each) => mayBeCalled(importer, each, files)),
  );
  return isOpen ? use : { ...use, called: false };
}

/** Unexported symbols cannot be called from outside. Go's database lists the exported ones that lead to them. */
function goCallables(path: string, symbols: string[]): Callable[] {
  return symbols.flatMap((symbol) => {
    const [name = '', type] = symbol.split('.').reverse();
    return /^[A-Z]/.test(name)
      ? { type, name, written: `${path}.${symbol}`, isStandard: !/^[^/]*\./.test(path) }
      : [];
  });
}

function goUse(module: string, entries: AffectedPackage[], files: CodeUse[], modules: string[]): Use {
  const listed = entries.flatMap(({ imports = [] }) => imports);
  if (module === 'stdlib' && listed.length === 0) return { files: [], symbols: [] };
  const inner = modules.filter((other) => other.startsWith(`${module}/`));
  const isInModule = (path: string): boolean =>
    isBelow(path, module) && !inner.some((other) => isBelow(path, other));
  const importsModule = (file: CodeUse): boolean => Object.keys(file.imports).some(isInModule);
  const importers =
    listed.length === 0
      ? files.filter(importsModule).map((file) => ({ file, names: '', callables: [] }))
      : listed.flatMap(({ path, symbols }) => {
          const callables = goCallables(path, symbols);
          return files.flatMap((file) =>
            Object.hasOwn(file.imports, path) ? { file, names: file.imports[path] ?? '', callables } : [],
          );
        });
  if (importers.length > 0) return useOf(importers, files);
  // Another package of the module may call the vulnerable one.
  const isNear = module === 'stdlib' || files.some(importsModule);
  return { imported: false, called: isNear ? undefined : false, files: [], symbols: [] };
}

function rustUse(crate: string, entries: AffectedPackage[], files: CodeUse[]): Use {
  const paths = entries.flatMap(({ functions = [] }) => functions);
  const callables = paths.map((written) => {
    const [name = '', owner = ''] = written
      .replace(/<[^<>]*>/g, '')
      .split('::')
      .filter(Boolean)
      .reverse();
    return { type: /^[A-Z]/.test(owner) ? owner : undefined, name, written };
  });
  const renamed = files.flatMap(({ renames = {} }) =>
    Object.keys(renames).filter((local) => renames[local] === crate),
  );
  // A crate's library may have another name: `md-5` is `md5`, and `xml-rs` is `xml`.
  const spellings = [crate, crate.replace(/^rust-|[-_]rs$/g, ''), crate.replace(/-(?=\d)/g, '')];
  const roots = new Set([
    ...spellings.map((each) => each.replaceAll('-', '_')),
    ...renamed,
    ...paths.flatMap((path) => path.split('::', 1)),
  ]);
  const importers = files.flatMap((file) => {
    const used = [...roots].filter((root) => Object.hasOwn(file.imports, root));
    return used.length > 0
      ? { file, names: used.map((root) => file.imports[root]).join(' '), callables }
      : [];
  });
  return importers.length > 0
    ? useOf(importers, files)
    : { imported: false, called: false, files: [], symbols: [] };
}

function sentenceFor({ imported, called }: Use): string {
  if (called) return 'The code of this repository calls a vulnerable function.';
  if (!imported)
    return 'The code of this repository does not import the vulnerable code; other packages may still reach it.';
  if (called === false)
    return 'The code of this repository imports the vulnerable code but calls no function that the advisory names; other packages may.';
  return 'The code of this repository imports the vulnerable code; whether it is called is not known.';
}

function reachFrom(use: Use): Reach {
  if (use.imported === undefined) return { evidence: {} };
  const examples = (all: string[]): string[] => [...new Set(all)].sort().slice(0, MAX_EXAMPLES);
  const evidence: Reach['evidence'] = { imported: use.imported, reachability: sentenceFor(use) };
  if (use.called !== undefined) evidence.called = use.called;
  if (use.files.length > 0) evidence.used_in = examples(use.files);
  if (use.symbols.length > 0) evidence.called_symbols = examples(use.symbols);
  return use.called === undefined ? { evidence } : { evidence, reachable: use.called };
}

/** Each source file belongs to the nearest folder above it that declares packages of its ecosystem. */
function filesByModule(packages: Package[], uses: CodeUse[]): Map<string, CodeUse[]> {
  const modules = new Map(
    packages.map(({ ecosystem, path }): [string, CodeUse[]] => [`${ecosystem} ${folderOf(path)}`, []]),
  );
  for (const use of uses) {
    const folder = foldersAbove(use.path).find((each) => modules.has(`${use.ecosystem} ${each}`));
    modules.get(`${use.ecosystem} ${folder}`)?.push(use);
  }
  return modules;
}

/** Says of a vulnerable Go module or Rust crate whether the code beside its manifest imports and calls it. */
export function reachability(packages: Package[], uses: CodeUse[]): (subject: Subject) => Reach {
  let byModule: Map<string, CodeUse[]> | undefined;
  return ({ copies, entries }) => {
    const [copy] = copies;
    if (!copy || uses.length === 0 || (copy.ecosystem !== 'Go' && copy.ecosystem !== 'crates.io'))
      return { evidence: {} };
    byModule ??= filesByModule(packages, uses);
    const files = byModule.get(`${copy.ecosystem} ${folderOf(copy.path)}`) ?? [];
    if (files.every(({ renames }) => renames)) return { evidence: {} };
    const modules = packages.filter(({ path }) => path === copy.path).map(({ name }) => name);
    const use =
      copy.ecosystem === 'Go'
        ? goUse(copy.name, entries, files, modules)
        : rustUse(copy.name, entries, files);
    const isWhole = !files.some(({ isUnread }) => isUnread);
    if (!isWhole && !use.imported) return { evidence: {} };
    // A transitive package is there because other packages use it, and their code is not read.
    const isOnlyOurs = isWhole && copy.name !== 'stdlib' && copies.every(({ direct }) => direct);
    return reachFrom(use.called === false && !isOnlyOurs ? { ...use, called: undefined } : use);
  };
}
