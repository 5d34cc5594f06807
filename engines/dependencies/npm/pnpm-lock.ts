import { z } from 'zod';
import { broken, conform, type Source } from '../../core/formats/shape.js';
import { parseYaml, type YamlDocument } from '../../core/formats/yaml.js';
import { folderOf } from '../../core/paths.js';
import type { Reader } from '../reader.js';
import { lockReading } from './lock.js';
import type { Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { readProject } from './project.js';
import { exactVersion, isLocal, splitName } from './specifier.js';

const references = mapOf(
  z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]),
);
const snapshot = z.object({ dependencies: references, optionalDependencies: references });
const importer = snapshot.extend({
  devDependencies: references,
  configDependencies: references,
  packageManagerDependencies: references,
  specifiers: mapOf(z.unknown()),
});
const details = snapshot.extend({
  name: z.string().optional(),
  version: z.string().optional(),
  resolution: z.object({ type: z.string().optional() }),
});
const header = z.object({ lockfileVersion: z.string() });
const schema = importer.extend({
  importers: mapOf(importer),
  packages: mapOf(details),
  snapshots: mapOf(snapshot),
});

type Lockfile = z.infer<typeof schema>;
type References = Map<string, string>;

interface Graph {
  entries: Entry[];
  /** For each member's folder, the ids behind each name. */
  members: Map<string, Map<string, string[]>>;
}

const FORMATS = new Set([5, 6, 7, 9]);
const CUT_SHORT = 'so the file is cut short or badly merged';

function withoutPeers(key: string): string {
  return key.split('(', 1)[0] ?? '';
}

/** Keys are `/name/1.0.0_peers` in format 5, `/name@1.0.0(peers)` in 6 and `name@1.0.0(peers)` after that. */
function splitKey(key: string, format: number): [name: string, version: string] {
  if (format > 5) return splitName(withoutPeers(key).replace(/^[^/@]*\//, ''));
  const slash = key.lastIndexOf('/');
  return [key.slice(key.indexOf('/') + 1, slash), key.slice(slash + 1).split('_', 1)[0] ?? ''];
}

function formatOf(source: Source, data: unknown): number {
  const format = Number.parseInt(conform(source, header, data).lockfileVersion, 10);
  if (!FORMATS.has(format)) throw broken(source, 'its lockfileVersion is not 5, 6 or 9');
  return format;
}

function refuseMissingSections(source: Source, lockfile: Lockfile, format: number): void {
  if (format < 7) return;
  const snapshotted = new Set([...lockfile.snapshots.keys()].map(withoutPeers));
  if (lockfile.importers.size === 0) throw broken(source, `it has no importers, ${CUT_SHORT}`);
  if ([...lockfile.packages.keys()].some((key) => !snapshotted.has(key))) {
    throw broken(source, `a package has no snapshot, ${CUT_SHORT}`);
  }
}

function readDocument(source: Source, { data, lineOf }: YamlDocument, index: number): Graph {
  const format = formatOf(source, data);
  const lockfile = conform(source, schema, data);
  refuseMissingSections(source, lockfile, format);
  const nodes = format < 7 ? lockfile.packages : lockfile.snapshots;

  function resolve(name: string, reference: string, line: number): string[] {
    if (reference.startsWith('link:')) return [];
    const keys = [`${name}@${reference}`, `/${name}@${reference}`, `/${name}/${reference}`, reference];
    const key = keys.find((each) => nodes.has(each));
    if (key !== undefined) return [`${index} ${key}`];
    throw broken(source, `the entry at line ${line} needs a package that is not listed, ${CUT_SHORT}`);
  }
  function resolveAll(sections: References[], line: number): string[] {
    return sections.flatMap((section) => [...section].flatMap(([name, to]) => resolve(name, to, line)));
  }

  const entries = [...nodes].map(([key, node]): Entry => {
    const packageKey = format < 7 ? key : withoutPeers(key);
    const stated = lockfile.packages.get(packageKey);
    const line = lineOf('packages', packageKey);
    const [name, specifier] = splitKey(key, format);
    return {
      id: `${index} ${key}`,
      name: stated?.name ?? name,
      version: stated?.version ?? exactVersion(specifier),
      line,
      own: stated?.resolution.type === 'directory' || isLocal(specifier),
      requires: resolveAll([node.dependencies, node.optionalDependencies], line),
    };
  });

  const members: Graph['members'] = new Map();
  const importers = lockfile.importers.size > 0 ? lockfile.importers : new Map([['.', lockfile]]);
  for (const [folder, member] of importers) {
    const line = lineOf('importers', folder);
    const shipped = [member.dependencies, member.optionalDependencies];
    const tools = [member.configDependencies, member.packageManagerDependencies, member.devDependencies];
    const all = new Map([...tools, ...shipped].flatMap((section) => [...section]));
    if (all.size === 0 && member.specifiers.size > 0)
      throw broken(source, `it has only specifiers, ${CUT_SHORT}`);
    const [requires, devRequires] = [resolveAll(shipped, line), resolveAll(tools, line)];
    entries.push({
      id: `${index}:${folder}`,
      name: '',
      version: undefined,
      line,
      own: true,
      requires,
      devRequires,
    });
    members.set(
      folder,
      new Map([...all].map(([name, to]) => [name, to.startsWith('link:') ? [to] : resolve(name, to, line)])),
    );
  }
  return { entries, members };
}

export const pnpmLockReader: Reader = {
  id: 'pnpm-lock',
  ecosystem: 'npm',
  units: (tree) => tree.list('**/pnpm-lock.yaml'),
  async read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with pnpm install' };
    const graphs = parseYaml(source, 2).map((document, index) => readDocument(source, document, index));
    // Earlier documents lock pnpm itself and its configuration; the project comes last.
    const members = graphs.at(-1)?.members;
    return lockReading(
      {
        entries: graphs.flatMap(({ entries }) => entries),
        recordsRoot: true,
        find: (folder, { alias }) => members?.get(folder || '.')?.get(alias) ?? [],
      },
      await readProject(tree, folderOf(path)),
    );
  },
};
