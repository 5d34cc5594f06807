import { z } from 'zod';
import { parseToml } from '../../core/formats/toml.js';
import { folderOf, inFolder } from '../../core/paths.js';
import { broken } from '../../core/formats/shape.js';
import type { Tree } from '../../core/tree.js';
import { remembered } from '../related-file.js';

export const CRATE_NAME = /^[\p{L}\p{N}_-]+$/u;

const requirementSchema = z.union([
  z.string().transform((version): Requirement => ({ version })),
  z.object({
    version: z.string().optional(),
    package: z.string().regex(CRATE_NAME).optional(),
    path: z.string().optional(),
    optional: z.boolean().optional(),
    workspace: z.boolean().optional(),
  }),
]);
const tableSchema = z.record(z.string(), requirementSchema).optional();
const tablesSchema = z.object({
  dependencies: tableSchema,
  'build-dependencies': tableSchema,
  build_dependencies: tableSchema,
  'dev-dependencies': tableSchema,
  dev_dependencies: tableSchema,
});
const packageSchema = z.object({ name: z.string() }).optional();
const manifestSchema = tablesSchema.extend({
  package: packageSchema,
  project: packageSchema,
  target: z.record(z.string(), tablesSchema).optional(),
  workspace: z.object({ members: z.array(z.string()).optional(), dependencies: tableSchema }).optional(),
});

interface Requirement {
  version?: string;
  package?: string;
  path?: string;
  optional?: boolean;
  workspace?: boolean;
}

export interface Manifest {
  path: string;
  crate: string | undefined;
  entries: (Requirement & { key: string; dev: boolean; line: number })[];
  workspace: { members: string[]; shared: Map<string, Requirement> } | undefined;
}

/** A dependency under its real name, with what it inherits from the workspace. */
export interface Dependency {
  name: string;
  requirement: string | undefined;
  local: boolean;
  optional: boolean;
  dev: boolean;
  line: number;
}

/** The TOML parser keeps no positions, so the first line of each key is found in the text. */
function keyLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let table: string | undefined;
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.replace(/[\s"']/g, '');
    let key = /^([\w-]+)[.=]/.exec(line)?.[1];
    if (line.startsWith('[')) {
      const header = /(dev[-_])?dependencies(?:\.([\w-]+))?\]/.exec(line);
      table = header && !line.startsWith('[workspace.') ? String(header[1] !== undefined) : undefined;
      key = header?.[2];
    }
    const place = `${table} ${key}`;
    if (table && key && !lines.has(place)) lines.set(place, index + 1);
    if (key && line.startsWith('[')) table = undefined;
  }
  return lines;
}

export const parseManifest = remembered((path, text): Manifest => {
  const source = { path, text, advice: 'correct it until cargo metadata accepts it' };
  const data = parseToml(source, manifestSchema);
  const lines = keyLines(text);
  const entriesOf = (table: Record<string, Requirement> | undefined, dev: boolean): Manifest['entries'] =>
    Object.entries(table ?? {}).map(([key, requirement]) => {
      if (!CRATE_NAME.test(key)) throw broken(source, 'a dependency has a name that no crate can have');
      return { ...requirement, key, dev, line: lines.get(`${dev} ${key}`) ?? 1 };
    });
  const entries = [data, ...Object.values(data.target ?? {})].flatMap((tables) => [
    ...entriesOf(tables.dependencies, false),
    ...entriesOf(tables['build-dependencies'] ?? tables.build_dependencies, false),
    ...entriesOf(tables['dev-dependencies'] ?? tables.dev_dependencies, true),
  ]);
  const workspace = data.workspace && {
    members: data.workspace.members ?? [],
    shared: new Map(Object.entries(data.workspace.dependencies ?? {})),
  };
  return { path, crate: (data.package ?? data.project)?.name, entries, workspace };
});

export function dependenciesOf(manifest: Manifest, root: Manifest | undefined): Dependency[] {
  return manifest.entries.map((entry) => {
    const stated = (entry.workspace && root?.workspace?.shared.get(entry.key)) || entry;
    return {
      name: stated.package ?? entry.key,
      requirement: stated.version,
      local: stated.path !== undefined,
      optional: entry.optional ?? false,
      dev: entry.dev,
      line: entry.line,
    };
  });
}

/** Files of a name, without the copies that `cargo vendor` makes of other people's crates. */
export function listUnvendored(tree: Tree, name: string): string[] {
  const checksums = new Set(tree.list('**/.cargo-checksum.json'));
  return tree
    .list(`**/${name}`)
    .filter((path) => !checksums.has(inFolder(folderOf(path), '.cargo-checksum.json')));
}
