import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import { broken, conform } from '../../core/formats/shape.js';
import type { Entry } from '../locking/entries.js';
import { mapOf } from '../locking/map-of.js';
import { pathBeside } from '../locking/neighbours.js';
import { namesDevelopment } from '../locking/requests.js';
import type { Reader } from '../reader.js';
import { dependencyTable, tableRequests } from './dependency-table.js';
import { lockReading } from './lock.js';
import { readPipfile } from './pipfile.js';

const NEWEST_FORMAT = 6;
const meta = z.object({ 'pipfile-spec': z.number().optional() }).optional();

export const pipfileLockReader: Reader = {
  id: 'pipfile-lock',
  ecosystem: 'PyPI',
  units: (tree) => tree.list('**/Pipfile.lock'),
  read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with pipenv lock' };
    const categories = parseJson(source, mapOf(z.unknown()));
    const format = conform(source, meta, categories.get('_meta'))?.['pipfile-spec'] ?? NEWEST_FORMAT;
    if (format > NEWEST_FORMAT) throw broken(source, `its pipfile-spec is newer than ${NEWEST_FORMAT}`);
    categories.delete('_meta');
    if (categories.size === 0) throw broken(source, 'it has no default section');

    const lineOf = jsonLines(text, 2);
    const entries = [...categories].flatMap(([category, table]) => {
      const where = { path, dev: namesDevelopment(category) };
      const locked = tableRequests(conform(source, dependencyTable, table), where, (name) =>
        lineOf(category, name),
      );
      return locked.map(({ name, version, line, dev }): Entry => {
        return { id: `${category} ${name}`, name, version, line, dev, requires: [] };
      });
    });
    return lockReading(entries, [() => readPipfile(tree, pathBeside(path, 'Pipfile'))]);
  },
};
