import { z } from 'zod';
import { parseToml } from '../../core/formats/toml.js';
import { folderOf, foldersAbove, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { exactVersion } from '../maven/coordinates.js';
import { readRelated, remembered } from '../related-file.js';
import { parseCoordinates, type Wanted } from './notation.js';

const SUFFIX = '.versions.toml';

const term = z.string().optional();
const versionSchema = z.union([
  z.string(),
  z.object({ ref: term, strictly: term, require: term, prefer: term }),
]);
const librarySchema = z.union([
  z.string(),
  z.object({ module: term, group: term, name: term, version: versionSchema.optional() }),
]);
const catalogSchema = z.object({
  versions: z.record(z.string(), versionSchema).default({}),
  libraries: z.record(z.string(), librarySchema).default({}),
  bundles: z.record(z.string(), z.array(z.string())).default({}),
});

export interface Library {
  wanted: Wanted;
  line: number;
}

/** Keys are spelled as a script spells them after the catalog's name: `foo.core`, `bundles.web`. */
export interface Catalog {
  path: string;
  versions: Map<string, string | undefined>;
  libraries: Library[];
  accessors: Map<string, Library[]>;
}

function accessor(alias: string): string {
  return alias.replace(/[-_]/g, '.');
}

function pinnedBy(version: z.infer<typeof versionSchema> | undefined): string | undefined {
  const terms = typeof version === 'object' ? [version.strictly, version.require, version.prefer] : [version];
  return terms.map((each) => exactVersion(each?.split('!!').findLast(Boolean))).find(Boolean);
}

function wantedBy(library: z.infer<typeof librarySchema>, versions: Catalog['versions']): Wanted {
  if (typeof library === 'string') return parseCoordinates(library);
  const { module, group = '', name = '', version } = library;
  const reference = typeof version === 'object' ? version.ref : undefined;
  const pinned = reference === undefined ? pinnedBy(version) : versions.get(accessor(reference));
  const coordinates = module ?? `${group}:${name}`;
  return parseCoordinates(version === undefined ? coordinates : `${coordinates}:${pinned ?? ''}`);
}

function aliasLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let inLibraries = false;
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.replace(/[\s"']/g, '');
    if (line.startsWith('[')) inLibraries = line.startsWith('[libraries]');
    const alias = (inLibraries ? /^([\w-]+)[.=]/ : /^\[libraries\.([\w-]+)/).exec(line)?.[1];
    if (alias && !lines.has(alias)) lines.set(alias, index + 1);
  }
  return lines;
}

export const parseCatalog = remembered((path, text): Catalog => {
  const data = parseToml({ path, text, advice: 'correct it until gradle help accepts it' }, catalogSchema);
  const versions = new Map(
    Object.entries(data.versions).map(([alias, each]) => [accessor(alias), pinnedBy(each)]),
  );
  const lines = aliasLines(text);
  const byAlias = new Map<string, Library>();
  for (const [alias, library] of Object.entries(data.libraries)) {
    byAlias.set(accessor(alias), { wanted: wantedBy(library, versions), line: lines.get(alias) ?? 1 });
  }
  const accessors = new Map([...byAlias].map(([alias, library]) => [alias, [library]]));
  for (const [bundle, aliases] of Object.entries(data.bundles)) {
    accessors.set(
      `bundles.${accessor(bundle)}`,
      aliases.flatMap((alias) => byAlias.get(accessor(alias)) ?? []),
    );
  }
  return { path, versions, libraries: [...byAlias.values()], accessors };
});

export function listCatalogs(tree: Tree): string[] {
  return tree.list(`**/*${SUFFIX}`);
}

/** The folder of the build that a catalog serves. */
export function buildRootOf(catalog: string): string {
  const folder = folderOf(catalog);
  return nameOf(folder).toLowerCase() === 'gradle' ? folderOf(folder) : folder;
}

/** The catalogs that a script sees, by name. Of two with one name, the nearer wins. */
export async function catalogsFor(script: string, tree: Tree): Promise<Map<string, Catalog>> {
  const paths = listCatalogs(tree);
  const catalogs = new Map<string, Catalog>();
  for (const folder of foldersAbove(script).toReversed()) {
    for (const path of paths.filter((each) => buildRootOf(each) === folder)) {
      // A broken catalog is reported by its own unit.
      const catalog = await readRelated(tree, path, parseCatalog);
      const name = nameOf(path).slice(0, -SUFFIX.length).toLowerCase();
      if (catalog) catalogs.set(name, catalog);
    }
  }
  return catalogs;
}

/** The libraries that a name such as `libs.foo.core` stands for. */
export function lookUpLibraries(
  reference: string,
  catalogs: Map<string, Catalog>,
): { path: string; libraries: Library[] } | undefined {
  const [name = '', ...segments] = reference.split('.');
  const key = accessor(segments.join('.'))
    .replace(/^findLibrary\./, '')
    .replace(/^findBundle\./, 'bundles.');
  const named = catalogs.get(name.toLowerCase());
  // The settings script may give a catalog a name other than that of its file.
  for (const { path, accessors } of named ? [named] : catalogs.values()) {
    const libraries = accessors.get(key);
    if (libraries) return { path, libraries };
  }
  return undefined;
}
