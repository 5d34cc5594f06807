import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import type { Source } from '../../core/formats/shape.js';
import { addNamesake, declareEntries, type Entry, presumedRoot } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { pathBeside } from '../locking/neighbours.js';
import type { Reader, Unread } from '../reader.js';
import { orUnread } from '../related-file.js';
import { projectFiles, readManifest } from './manifest.js';

const names = mapOf(z.unknown()).transform((section) => [...section.keys()]);
const packages = z.array(
  z.object({
    name: z.string(),
    version: z.string().optional(),
    dist: z.object({ type: z.string(), url: z.string() }).optional().catch(undefined),
    require: names,
    replace: names,
    provide: names,
  }),
);
const schema = z
  .object({ packages: packages.nullish(), 'packages-dev': packages.nullish() })
  .refine((lockfile) => lockfile.packages ?? lockfile['packages-dev'], { path: ['packages'] });

/** The folders, as the lockfile writes them, that are installed from path repositories. */
export function localFolders(source: Source): string[] {
  const lockfile = parseJson(source, schema);
  const all = [...(lockfile.packages ?? []), ...(lockfile['packages-dev'] ?? [])];
  return all.flatMap(({ dist }) => (dist?.type === 'path' ? dist.url : []));
}

export const composerLockReader: Reader = {
  id: 'composer-lock',
  ecosystem: 'Packagist',
  units: (tree) => projectFiles(tree, 'composer.lock'),
  async read(path, text, tree) {
    const lockfile = parseJson({ path, text, advice: 'regenerate it with composer update' }, schema);
    const lineOf = jsonLines(text, 2);
    const locked = (['packages', 'packages-dev'] as const).flatMap((section) =>
      (lockfile[section] ?? []).map((stated, index) => {
        return {
          ...stated,
          id: `${section} ${index}`,
          dev: section !== 'packages',
          line: lineOf(section, index),
        };
      }),
    );
    const [byName, bySupplied] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const { id, name, replace, provide } of locked) {
      addNamesake(byName, name.toLowerCase(), id);
      for (const supplied of [...replace, ...provide]) addNamesake(bySupplied, supplied.toLowerCase(), id);
    }
    const find = (name: string): string[] =>
      byName.get(name.toLowerCase()) ?? bySupplied.get(name.toLowerCase()) ?? [];
    const entries = locked.map(({ id, name, version, dev, line, dist, require }): Entry => {
      return { id, name, version, dev, line, own: dist?.type === 'path', requires: require.flatMap(find) };
    });

    const unread: Unread = [];
    const manifest = await orUnread(unread, () => readManifest(tree, pathBeside(path, 'composer.json')));
    if (!manifest) entries.push(presumedRoot(entries));
    const answers = (manifest?.requests ?? []).map((request) => ({ request, ids: find(request.name) }));
    return { declarations: declareEntries(entries, answers), unread };
  },
};
