import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import type { Tree } from '../../core/tree.js';
import { findFile, inFolder } from '../../core/paths.js';
import { mapOf } from '../locking/map-of.js';
import { readSource } from '../locking/neighbours.js';
import type { Request } from '../locking/requests.js';

export interface Manifest {
  name: string | undefined;
  requests: Request[];
  /** Lower-case names that the project stands in for, so that they are never installed. */
  supplies: Set<string>;
}

const EXACT =
  /^(?:={1,2} ?)?(v?\d+(?:\.\d+){0,3}(?:[.-]?(?:alpha|beta|rc|patch|pl|a|b|p)[.-]?\d*)?)(?:@\w+| as .*)?$/i;

const constraints = mapOf(z.string());
const schema = z.object({
  name: z.string().optional().catch(undefined),
  require: constraints,
  'require-dev': constraints,
  replace: mapOf(z.unknown()),
  provide: mapOf(z.unknown()),
});

/** PHP, its extensions and Composer's own interfaces have no vendor. */
function isPackage(name: string): boolean {
  return name.includes('/');
}

/** Finds the files of one name, except in the vendor/<vendor>/<package> folders that Composer fills. */
export function projectFiles(tree: Tree, name: string): string[] {
  return tree.list(`**/${name}`).filter((path) => {
    const vendor = /(?:^|\/)vendor\/[^/]+\/[^/]+\//.exec(path);
    if (!vendor) return true;
    const project = path.slice(0, vendor.index);
    return findFile(tree, inFolder(project, 'composer.lock')) === undefined;
  });
}

export async function readManifest(tree: Tree, path: string): Promise<Manifest | undefined> {
  const source = await readSource(tree, path, 'correct it until composer validate passes');
  if (!source) return undefined;
  const manifest = parseJson(source, schema);
  const lineOf = jsonLines(source.text, 2);
  const own = [manifest.name ?? '', ...manifest.replace.keys(), ...manifest.provide.keys()];
  const supplies = new Set(own.map((name) => name.toLowerCase()));
  const requests = (['require', 'require-dev'] as const).flatMap((section) =>
    [...manifest[section]].map(([name, constraint]) => ({
      name,
      version: EXACT.exec(constraint.trim())?.[1],
      dev: section === 'require-dev',
      path: source.path,
      line: lineOf(section, name),
    })),
  );
  const thirdParty = requests.filter(({ name }) => isPackage(name) && !supplies.has(name.toLowerCase()));
  return { name: manifest.name?.toLowerCase(), requests: thirdParty, supplies };
}
