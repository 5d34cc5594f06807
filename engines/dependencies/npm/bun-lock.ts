import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import { broken, type Source } from '../../core/formats/shape.js';
import { folderOf } from '../../core/paths.js';
import { Unreadable } from '../../core/tree.js';
import type { Reader } from '../reader.js';
import { packageNames, type Place, placeAt, resolveNames } from './install-tree.js';
import { type Lock, lockReading } from './lock.js';
import type { Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { findBeside, pathBeside } from '../locking/neighbours.js';
import { hasLockfile, readProject } from './project.js';
import { exactVersion, isLocal, splitName } from './specifier.js';

const names = mapOf(z.unknown()).transform((section) => [...section.keys()]);
const needs = z.object({
  name: z.string().optional(),
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
});
const schema = z.object({
  lockfileVersion: z.number(),
  workspaces: mapOf(needs),
  // What follows the identity depends on where the package comes from; one item lists what it needs.
  packages: mapOf(z.tuple([z.string()], z.union([z.string(), needs]))),
});

const BINARY_ADVICE =
  "it is in Bun's binary format; convert it with bun install --save-text-lockfile --frozen-lockfile --lockfile-only";

function edges(
  place: Place,
  wanted: z.infer<typeof needs> | undefined,
): Pick<Entry, 'requires' | 'devRequires'> {
  if (!wanted) return { requires: [] };
  const forDevelopment = new Set(wanted.devDependencies);
  const peers = wanted.peerDependencies.filter((name) => !forDevelopment.has(name));
  return {
    requires: resolveNames(place, [...wanted.dependencies, ...wanted.optionalDependencies, ...peers]),
    devRequires: resolveNames(place, forDevelopment),
  };
}

function parseBunLock(source: Source): Lock {
  const { lockfileVersion, workspaces, packages } = parseJson(source, schema);
  if (![0, 1, 2].includes(lockfileVersion)) throw broken(source, 'its lockfileVersion is not 0, 1 or 2');
  const lineOf = jsonLines(source.text, 2);
  const root: Place = { children: new Map() };
  const placeOf = (key: string): Place => placeAt(source, root, packageNames(key));
  // What only one member uses is filed under that member's name.
  const memberPlace = (folder: string): Place =>
    folder ? placeOf(workspaces.get(folder)?.name ?? '') : root;
  for (const key of packages.keys()) placeOf(key).id = key;

  const installed = [...packages].map(([id, [identity, ...details]]): Entry => {
    const [name, specifier] = splitName(identity);
    const wanted = details.find((detail) => typeof detail !== 'string');
    const line = lineOf('packages', id);
    return {
      id,
      name,
      version: exactVersion(specifier),
      line,
      own: isLocal(specifier),
      ...edges(placeOf(id), wanted),
    };
  });
  const members = [...workspaces].map(([folder, wanted]): Entry => {
    return {
      id: `\0${folder}/`,
      name: '',
      version: undefined,
      line: 1,
      own: true,
      ...edges(memberPlace(folder), wanted),
    };
  });
  return {
    entries: [...installed, ...members],
    recordsRoot: workspaces.has(''),
    find: (folder, { alias }) => resolveNames(memberPlace(folder), [alias]),
  };
}

export const bunLockReader: Reader = {
  id: 'bun-lock',
  ecosystem: 'npm',
  units(tree) {
    // A unit is read as text, so a lone binary lockfile is reported under the text file that should replace it.
    const binary = tree.list('**/bun.lockb').filter((path) => !hasLockfile(tree, folderOf(path)));
    return [...tree.list('**/bun.lock'), ...binary.map((path) => pathBeside(path, 'bun.lock'))];
  },
  async read(path, text, tree) {
    const binary = hasLockfile(tree, folderOf(path)) ? undefined : findBeside(tree, path, 'bun.lockb');
    if (binary !== undefined) throw new Unreadable(binary, BINARY_ADVICE);
    const lock = parseBunLock({ path, text, advice: 'regenerate it with bun install' });
    return lockReading(lock, await readProject(tree, folderOf(path)));
  },
};
