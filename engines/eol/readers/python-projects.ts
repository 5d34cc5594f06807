import { z } from 'zod';
import type { Source } from '../../core/formats/shape.js';
import { parseToml } from '../../core/formats/toml.js';
import { parseRange } from '../range.js';
import type { Mention, Reader } from '../reader.js';
import { keyLines } from './lines.js';
import { settingAt } from './setting.js';

function readRanges(source: Source, fields: string[]): Mention[] {
  const data = parseToml(source, z.unknown());
  return fields.flatMap((field): Mention[] => {
    const keys = field.split('.');
    const declared = settingAt(data, keys);
    if (declared === undefined) return [];
    const line = keyLines(source.text)(keys.at(-1) ?? '', declared);
    return [{ product: 'python', declared, line, admits: parseRange(declared, 'minor') }];
  });
}

export const pyproject: Reader = {
  id: 'pyproject',
  globs: ['**/pyproject.toml'],
  telltale: /python\s*=\s*["'][\s<>=~^]*\d/,
  read: (source) => readRanges(source, ['project.requires-python', 'tool.poetry.dependencies.python']),
};

export const pipfile: Reader = {
  id: 'pipfile',
  globs: ['**/Pipfile'],
  telltale: /python(?:_full)?_version\s*=\s*["']\d/,
  read: (source) => readRanges(source, ['requires.python_version', 'requires.python_full_version']),
};
