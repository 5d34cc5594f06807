import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import type { Source } from '../../core/formats/shape.js';
import { parsePin } from '../pin.js';
import type { Product } from '../products.js';
import { parseRange } from '../range.js';
import type { Mention, Reader } from '../reader.js';
import type { Admitted } from '../use.js';
import { settingAt } from './setting.js';

interface Field {
  keys: string[];
  isMinimum?: boolean;
}

function readFields(
  source: Source,
  product: Product,
  fields: Field[],
  parse: (declared: string) => Admitted | undefined,
): Mention[] {
  const data = parseJson(source, z.unknown());
  return fields.flatMap(({ keys, ...kind }) => {
    const declared = settingAt(data, keys);
    if (declared === undefined) return [];
    const line = jsonLines(source.text, keys.length)(...keys);
    return [{ product, declared, line, admits: parse(declared), ...kind }];
  });
}

const NODE_FIELDS: Field[] = [{ keys: ['engines', 'node'] }, { keys: ['volta', 'node'] }];

export const packageJson: Reader = {
  id: 'package-json',
  globs: ['**/package.json'],
  telltale: /"node"\s*:\s*"[\s<>=~^v]*\d/,
  read: (source) =>
    readFields(
      source,
      'nodejs',
      NODE_FIELDS,
      (text) => parseRange(text, 'minor') ?? parsePin('nodejs', text),
    ),
};

const PHP_FIELDS: Field[] = [
  { keys: ['require', 'php'] },
  { keys: ['require', 'php-64bit'] },
  { keys: ['config', 'platform', 'php'], isMinimum: true },
];

export const composerJson: Reader = {
  id: 'composer-json',
  globs: ['**/composer.json'],
  telltale: /"php(?:-64bit)?"\s*:\s*"[\s<>=~^v]*\d/,
  read: (source) => readFields(source, 'php', PHP_FIELDS, (text) => parseRange(text, 'pessimistic')),
};
