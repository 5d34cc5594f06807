import { z } from 'zod';
import { broken } from '../../core/formats/shape.js';
import { parseToml, tableLines } from '../../core/formats/toml.js';
import type { Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { findBeside, pathBeside } from '../locking/neighbours.js';
import { incomplete } from '../incomplete.js';
import type { Reader } from '../reader.js';
import { lockReading, nameIndex } from './lock.js';
import { isDevelopmentGroup } from './manifest.js';
import { readPyproject } from './pyproject.js';

const NO_ENDING = 'it does not end with a [metadata] table, so it is empty or cut short';

const locked = z.object({
  name: z.string(),
  version: z.string(),
  description: z.unknown().optional(),
  'python-versions': z.unknown().optional(),
  category: z.string().optional(),
  groups: z.array(z.string()).optional(),
  source: z.object({ type: z.string().optional() }).optional(),
  dependencies: mapOf(z.unknown()),
});
const schema = z.object({
  package: z.array(locked).default([]),
  metadata: z.object({ 'lock-version': z.string().default('1.0') }).optional(),
});

/** Poetry 1.5 to 1.8 record neither groups nor a category, which leaves it to the graph. */
function isDev({ category, groups }: z.infer<typeof locked>): boolean | undefined {
  if (groups?.length) return groups.every(isDevelopmentGroup);
  return category === undefined ? undefined : category === 'dev';
}

/** Only Poetry is sure to end the file with its metadata. It describes each package before the next. */
function mayBeFromPoetry(text: string, packages: z.infer<typeof locked>[]): boolean {
  const isDescribed = packages.some(
    (stated) => (stated.description ?? stated['python-versions']) !== undefined,
  );
  return isDescribed || packages.length === 1 || text.includes('@generated');
}

export const poetryLockReader: Reader = {
  id: 'poetry-lock',
  ecosystem: 'PyPI',
  units: (tree) => tree.list('**/poetry.lock'),
  read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with poetry lock' };
    const { package: packages, metadata } = parseToml(source, schema);
    if (!metadata && packages.length === 0) throw broken(source, NO_ENDING);
    if (metadata && !/^[12]\./.test(metadata['lock-version']))
      throw broken(source, 'its lock-version is not 1 or 2');
    const mustEnd = mayBeFromPoetry(text, packages) || findBeside(tree, path, 'pyproject.toml') !== undefined;
    const unread = incomplete(source, !metadata && mustEnd ? NO_ENDING : undefined);

    const lines = tableLines(text, 'package');
    const named = nameIndex(packages.map(({ name }, index) => ({ name, id: String(index) })));
    const entries = packages.map((stated, index): Entry => ({
      id: String(index),
      name: stated.name,
      version: stated.version,
      line: lines[index] ?? 1,
      dev: isDev(stated),
      own: stated.source?.type === 'directory',
      requires: [...stated.dependencies.keys()].flatMap(named).map(({ id }) => id),
    }));
    return lockReading(entries, [() => readPyproject(tree, pathBeside(path, 'pyproject.toml'))], unread);
  },
};
