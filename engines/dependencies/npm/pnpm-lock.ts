import { z } from 'zod';
import { broken, conform, type Source } from '../../core/formats/shape.js';
import { parseYaml, type YamlDocument } from '../../core/formats/yaml.js';
import { folderOf } from '../../core/paths.js';
import { incomplete } from '../incomplete.js';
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
  dev: z.string().optional(),
  resolution: z.object({ type: z.string().optional() }).optional(),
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
  /** False when no importer asks for anything. */
  recordsRoot: boolean;
  /** The first sign that the document is not whole. */
  cut: string | undefined;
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

/** From format 7 on, the graph is in `snapshots`. A package that has none is installed all the same. */
function packagesWithoutSnapshot({ packages, snapshots }: Lockfile): Lockfile['packages'] {
  const snapshotted = new Set([...snapshots.keys()].map(withoutPeers));
  return new Map([...packages].filter(([key]) => !snapshotted.has(key)));
}

function sectionsOf(member: z.infer<typeof importer>): { shipped: References[]; tools: References[] } {
  return {
    shipped: [member.dependencies, member.optionalDependencies],
    tools: [member.configDependencies, member.packageManagerDependencies, member.devDependencies],
  };
}

function readDocument(source: Source, { data, lineOf }: YamlDocument, index: number): Graph {
  const format = formatOf(source, data);
  const lockfile = conform(source, schema, data);
  const hasImporters = lockfile.importers.size > 0;
  if (format >= 7 && !hasImporters && lockfile.packages.size === 0) {
    throw broken(source, `it has no importers, ${CUT_SHORT}`);
  }
  const bare = format < 7 ? lockfile.packages : packagesWithoutSnapshot(lockfile);
  const nodes = new Map([...lockfile.snapshots, ...bare]);
  // pnpm writes importers first, so a list of packages without them is not the start of a longer file.
  let cut =
    format >= 7 && hasImporters && bare.size > 0 ? `a package has no snapshot, ${CUT_SHORT}` : undefined;
  const importers = hasImporters ? lockfile.importers : new Map([['.', lockfile]]);
  const recordsRoot = [...importers.values()].some((member) =>
    Object.values(sectionsOf(member))
      .flat()
      .some(({ size }) => size > 0),
  );

  function resolve(name: string, reference: string, line: number): string[] {
    if (reference.startsWith('link:')) return [];
    const keys = [`${name}@${reference}`, `/${name}@${reference}`, `/${name}/${reference}`, reference];
    const key = keys.find((each) => nodes.has(each)) ?? keys.map(withoutPeers).find((each) => bare.has(each));
    if (key !== undefined) return [`${index} ${key}`];
    cut ??= `the entry at line ${line} needs a package that is not listed, ${CUT_SHORT}`;
    return [];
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
      dev: !recordsRoot && stated?.dev === 'true' ? true : undefined,
      own: stated?.resolution?.type === 'directory' || isLocal(specifier),
      requires: resolveAll([node.dependencies, node.optionalDependencies], line),
    };
  });

  const members: Graph['members'] = new Map();
  for (const [folder, member] of importers) {
    const line = lineOf('importers', folder);
    const { shipped, tools } = sectionsOf(member);
    const all = new Map([...tools, ...shipped].flatMap((section) => [...section]));
    if (all.size === 0 && member.specifiers.size > 0) cut ??= `it has only specifiers, ${CUT_SHORT}`;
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
  return { entries, members, recordsRoot, cut };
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
        recordsRoot: graphs.some(({ recordsRoot }) => recordsRoot),
        unread: incomplete(source, graphs.find(({ cut }) => cut)?.cut),
        find: (folder, { alias }) => members?.get(folder || '.')?.get(alias) ?? [],
      },
      await readProject(tree, folderOf(path)),
    );
  },
};
