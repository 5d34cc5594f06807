import { z } from 'zod';
import { broken } from '../../core/formats/shape.js';
import { parseToml, tableLines } from '../../core/formats/toml.js';
import { inFolder, resolveFrom } from '../../core/paths.js';
import type { Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { findBeside, pathBeside } from '../locking/neighbours.js';
import { namesDevelopment } from '../locking/requests.js';
import { incomplete } from '../incomplete.js';
import type { Reader } from '../reader.js';
import { lockReading, nameIndex } from './lock.js';
import { isDevelopmentGroup } from './manifest.js';
import { readPyproject } from './pyproject.js';

const optionalText = z.string().optional();
const references = z.array(z.object({ name: z.string(), version: optionalText })).default([]);
const locked = z.object({
  name: z.string(),
  version: optionalText,
  source: z
    .object({
      registry: optionalText,
      editable: optionalText,
      virtual: optionalText,
      directory: optionalText,
    })
    .optional(),
  sdist: z.unknown().optional(),
  wheels: z.unknown().optional(),
  dependencies: references,
  'optional-dependencies': mapOf(references),
  'dev-dependencies': mapOf(references),
});
const schema = z.object({
  version: z.number().optional(),
  'requires-python': z.unknown().optional(),
  manifest: z.object({ members: z.array(z.string()).default([]) }).optional(),
  package: z.array(locked).default([]),
});

type Locked = z.infer<typeof locked>;
type Reference = z.infer<typeof references>[number];

function folderIn({ source }: Locked): string | undefined {
  return source?.editable ?? source?.virtual ?? source?.directory;
}

/** A package's lists of dependencies, each with whether it is for development. */
function listsOf(stated: Locked): { list: Reference[]; dev: boolean }[] {
  const own = folderIn(stated) !== undefined;
  return [
    { list: stated.dependencies, dev: false },
    ...[...stated['optional-dependencies']].map(([extra, list]) => ({
      list,
      dev: own && namesDevelopment(extra),
    })),
    ...[...stated['dev-dependencies']].map(([group, list]) => ({ list, dev: isDevelopmentGroup(group) })),
  ];
}

function hasFiles({ sdist, wheels }: Locked): boolean {
  return sdist !== undefined || wheels !== undefined;
}

function signOfCut(lock: z.infer<typeof schema>, hasManifest: boolean): string | undefined {
  const { package: packages, manifest, 'requires-python': python } = lock;
  const last = packages.at(-1);
  // A bare list of names and versions, with no project beside it, is not what uv writes.
  const isBare = !hasManifest && python === undefined && !packages.some(hasFiles);
  if (!last || isBare) return undefined;
  // A package from an index ends with its files, so one without them is where the text stops.
  const lacksFiles = last.source?.registry !== undefined && !hasFiles(last) && packages.some(hasFiles);
  if (!last.source || lacksFiles) return 'its last package is cut short';
  const listsProject = manifest !== undefined || packages.some((stated) => folderIn(stated) !== undefined);
  return listsProject ? undefined : 'it does not list the project itself, so it is cut short';
}

export const uvLockReader: Reader = {
  id: 'uv-lock',
  ecosystem: 'PyPI',
  units: (tree) => tree.list('**/uv.lock'),
  read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with uv lock' };
    const lock = parseToml(source, schema);
    const { version: format, manifest, package: packages } = lock;
    if (format !== 1)
      throw broken(source, format === undefined ? 'it is empty or has no version' : 'its version is not 1');
    let cut = signOfCut(lock, findBeside(tree, path, 'pyproject.toml') !== undefined);

    const named = nameIndex(
      packages.map(({ name, version }, index) => ({ name, version, id: String(index) })),
    );
    function resolve({ name, version }: Reference): string[] {
      const found = named(name).filter((each) => version === undefined || each.version === version);
      if (found.length === 0) cut ??= 'it refers to a package that it does not list, so it is cut short';
      return found.map(({ id }) => id);
    }
    const memberIds = new Set(manifest?.members.flatMap((name) => resolve({ name })));
    const lines = tableLines(text, 'package');
    const entries = packages.map((stated, index): Entry => {
      const lists = listsOf(stated);
      return {
        id: String(index),
        name: stated.name,
        version: stated.version,
        line: lines[index] ?? 1,
        own: folderIn(stated) !== undefined,
        requires: lists.flatMap(({ list, dev }) => (dev ? [] : list.flatMap(resolve))),
        devRequires: lists.flatMap(({ list, dev }) => (dev ? list.flatMap(resolve) : [])),
      };
    });

    const memberManifests = packages
      .filter((_, index) => memberIds.has(String(index)))
      .flatMap((member) => resolveFrom(path, folderIn(member) ?? '.') ?? [])
      .map((folder) => inFolder(folder, 'pyproject.toml'));
    const manifests = new Set([pathBeside(path, 'pyproject.toml'), ...memberManifests]);
    return lockReading(
      entries,
      [...manifests].map((each) => () => readPyproject(tree, each)),
      incomplete(source, cut),
    );
  },
};
