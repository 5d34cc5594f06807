import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import { broken, conform, MAX_NESTING, type Source } from '../../core/formats/shape.js';
import { folderOf, inFolder, nameOf } from '../../core/paths.js';
import type { Reader } from '../reader.js';
import { packageNames, type Place, placeAt, resolveNames } from './install-tree.js';
import { type Lock, lockReading } from './lock.js';
import { absentEntry, type Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { findBeside } from '../locking/neighbours.js';
import { readProject } from './project.js';
import { exactVersion, isLocal, withoutAlias } from './specifier.js';

/** An entry before the names that it asks for are resolved. */
interface Installed extends Omit<Entry, 'requires'> {
  needs: string[];
  mayUse: string[];
  devNeeds: string[];
}

/** No file system holds a longer path, and every nested entry would repeat it. */
const MAX_LOCATION_LENGTH = 4096;

const names = mapOf(z.unknown());
const flag = z.boolean().optional();
const text = z.string().optional();
const header = z.object({
  lockfileVersion: z.number().optional(),
  packages: z.unknown().optional(),
  dependencies: z.unknown().optional(),
});
const flat = z.object({
  packages: mapOf(
    z.object({
      name: text,
      version: text,
      resolved: text.catch(undefined),
      link: flag,
      dev: flag,
      optional: flag,
      extraneous: flag,
      bundleDependencies: z.array(z.string()).catch([]),
      dependencies: names,
      devDependencies: names,
      optionalDependencies: names,
      peerDependencies: names,
    }),
  ),
});
const nested = z.object({
  dependencies: mapOf(
    z.object({
      version: text,
      dev: flag,
      requires: names.catch(new Map()),
      dependencies: z.unknown().optional(),
    }),
  ),
});

/** The way to a location, where plain folders end in a slash so that they are never taken for packages. */
function stepsTo(location: string): string[] {
  const [folder = '', ...packages] = `/${location}`.split('/node_modules/');
  return [...packageNames(folder).map((name) => `${name}/`), ...packages];
}

/** Versions 2 and 3: one entry for each location. */
function readFlat(source: Source, data: unknown, hasManifest: boolean): Installed[] {
  const lineOf = jsonLines(source.text, 2);
  return [...conform(source, flat, data).packages].flatMap(([id, entry]) => {
    const folderName = stepsTo(id).at(-1) ?? '/';
    const isFolder = folderName.endsWith('/');
    // npm leaves behind members that were removed, and stubs for optional packages that it did not find.
    if (isFolder ? entry.extraneous : entry.optional && !entry.version && !entry.link) return [];
    const own = isFolder || entry.link === true || isLocal(entry.resolved ?? '');
    const bundled = new Set(entry.bundleDependencies);
    const mayUse = [entry.dependencies, entry.optionalDependencies, entry.peerDependencies]
      .flatMap((section) => [...section.keys()])
      .filter((name) => !own || entry.dependencies.has(name) || !entry.devDependencies.has(name));
    // Where package.json is there, what the project lacks is reported at its lines.
    const isChecked = !own || (id === '' && !hasManifest);
    const needs = [...entry.dependencies.keys()].filter(
      (name) => isChecked && !bundled.has(name) && !entry.optionalDependencies.has(name),
    );
    const devNeeds = own ? [...entry.devDependencies.keys()] : [];
    const name = entry.name ?? folderName;
    const line = lineOf('packages', id);
    const version = entry.version?.replace(/^=?v?(?=\d)/, '');
    return { id, name, version, line, own, dev: entry.dev === true, needs, mayUse, devNeeds };
  });
}

/** Version 1: entries nest as node_modules folders do. */
function readNested(source: Source, data: unknown): Installed[] {
  const installed: (Omit<Installed, 'line'> & { keys: string[] })[] = [];
  const levels: { location: string; keys: string[]; data: unknown }[] = [{ location: '', keys: [], data }];
  for (const level of levels) {
    for (const [alias, entry] of conform(source, nested, level.data).dependencies) {
      const id = inFolder(level.location, `node_modules/${alias}`);
      if (id.length > MAX_LOCATION_LENGTH) throw broken(source, 'a package has too long a path');
      const keys = [...level.keys, 'dependencies', alias];
      const [name, specifier] = withoutAlias(alias, entry.version ?? '');
      installed.push({
        id,
        name,
        version: exactVersion(specifier) ?? /^\d[\w.+-]*$/.exec(specifier)?.[0],
        keys,
        own: isLocal(specifier),
        dev: entry.dev === true,
        needs: [],
        mayUse: [...entry.requires.keys()],
        devNeeds: [],
      });
      if (entry.dependencies) levels.push({ location: id, keys, data: entry });
    }
  }
  const lineOf = jsonLines(source.text, MAX_NESTING);
  return installed.map(({ keys, ...entry }) => ({ ...entry, line: lineOf(...keys) }));
}

function link(source: Source, installed: Installed[]): Lock {
  const root: Place = { children: new Map() };
  const placeOf = (location: string): Place => placeAt(source, root, stepsTo(location));
  for (const { id } of installed) placeOf(id).id = id;
  // A file with no dev flag at all may just not record them, which leaves it to the graph.
  const flagsDev = installed.some(({ dev }) => dev);
  const entries = installed.flatMap(({ needs, mayUse, devNeeds, ...entry }) => {
    const place = placeOf(entry.id);
    const absent = needs
      .filter((name) => resolveNames(place, [name]).length === 0)
      .map((name) => absentEntry(name, entry.line));
    const requires = [...resolveNames(place, mayUse), ...absent.map(({ id }) => id)];
    const dev = flagsDev ? entry.dev : undefined;
    return [{ ...entry, dev, requires, devRequires: resolveNames(place, devNeeds) }, ...absent];
  });
  return {
    entries,
    recordsRoot: installed.some(
      ({ id, mayUse, devNeeds }) => id === '' && mayUse.length + devNeeds.length > 0,
    ),
    find: (folder, { alias }) => resolveNames(placeOf(folder), [alias]),
  };
}

function parsePackageLock(source: Source, hasManifest: boolean): Lock {
  const data = parseJson(source, header);
  // Shrinkwrap files from before npm 5 state no version.
  const version = data.lockfileVersion ?? ((data.packages ?? data.dependencies) === undefined ? 0 : 1);
  if (![1, 2, 3].includes(version)) throw broken(source, 'its lockfileVersion is not 1, 2 or 3');
  // As in npm, the sections that are there decide how the file is read.
  const located = readFlat(source, data, hasManifest);
  const isFlat = data.dependencies === undefined || located.some(({ id }) => id !== '');
  return link(source, isFlat ? located : readNested(source, data));
}

export const packageLockReader: Reader = {
  id: 'package-lock',
  ecosystem: 'npm',
  units(tree) {
    const locks = tree.list('**/package-lock.json');
    const inUse = locks.filter((path) => findBeside(tree, path, 'npm-shrinkwrap.json') === undefined);
    return [...inUse, ...tree.list('**/npm-shrinkwrap.json')];
  },
  async read(path, content, tree) {
    const command = /shrinkwrap/i.test(nameOf(path)) ? 'npm shrinkwrap' : 'npm install';
    const source = { path, text: content, advice: `regenerate it with ${command}` };
    const project = await readProject(tree, folderOf(path));
    return lockReading(parsePackageLock(source, project.manifests.has('')), project);
  },
};
