import { z } from 'zod';
import { conform } from '../../core/formats/shape.js';
import { parseToml } from '../../core/formats/toml.js';
import type { Tree } from '../../core/tree.js';
import { mapOf } from '../locking/map-of.js';
import { readSource } from '../locking/neighbours.js';
import { namesDevelopment } from '../locking/requests.js';
import { dependencyTable, tableRequests } from './dependency-table.js';
import { type Manifest, MANIFEST_ADVICE } from './manifest.js';
import { tomlLines } from './toml-lines.js';

/** Every other table is a category of packages. */
const SETTINGS = new Set(['source', 'requires', 'scripts', 'pipenv', 'pipfile', 'tool', 'build-system']);

export async function readPipfile(tree: Tree, wanted: string): Promise<Manifest | undefined> {
  const source = await readSource(tree, wanted, MANIFEST_ADVICE);
  if (!source) return undefined;
  const lineOf = tomlLines(source.text);
  const requests = [...parseToml(source, mapOf(z.unknown()))]
    .filter(([category, table]) => !SETTINGS.has(category) && typeof table === 'object')
    .flatMap(([category, table]) => {
      const where = { path: source.path, dev: namesDevelopment(category) };
      return tableRequests(conform(source, dependencyTable, table), where, (name) => lineOf(category, name));
    });
  return { requests, unread: [] };
}
