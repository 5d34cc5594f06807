import { z } from 'zod';
import { parseToml } from '../../core/formats/toml.js';
import { JAVA, type Product } from '../products.js';
import type { Reader } from '../reader.js';
import { codeLines, keyLines } from './lines.js';
import { version } from './setting.js';
import { pinMention } from './version-files.js';

/** As asdf and mise name them. */
const TOOLS = new Map<string, Product>([
  ['python', 'python'],
  ['node', 'nodejs'],
  ['nodejs', 'nodejs'],
  ['go', 'go'],
  ['golang', 'go'],
  ['java', JAVA],
  ['ruby', 'ruby'],
  ['php', 'php'],
  ['dotnet', 'dotnet'],
  ['dotnet-core', 'dotnet'],
]);
const telltale = new RegExp(`\\b(?:${[...TOOLS.keys()].join('|')})\\b`, 'i');

function productOf(tool: string): Product | undefined {
  return TOOLS.get(tool.toLowerCase().replace(/^(?:core|asdf|vfox):/, ''));
}

export const toolVersions: Reader = {
  id: 'tool-versions',
  globs: ['**/.tool-versions'],
  telltale,
  read: (source) =>
    codeLines(source.text, '#').flatMap(({ text, line }) => {
      const [tool = '', first = '', ...others] = text.split(/\s+/);
      const product = productOf(tool);
      return product ? [first, ...others].map((version) => pinMention(product, version, line)) : [];
    }),
};

const request = z.union([version, z.object({ version }).transform((table) => table.version)]);
const requests = z.union([z.array(request), request.transform((one) => [one])]).catch(['']);
const miseConfig = z.object({ tools: z.record(z.string(), requests).default({}) });

export const mise: Reader = {
  id: 'mise',
  globs: ['**/{mise,.mise}.toml', '**/{mise,.mise}.*.toml', '**/config.toml'],
  accepts: (path) => /(?:^|\/)\.?mise[./][^/]*$/i.test(path),
  telltale,
  read(source) {
    const lineOf = keyLines(source.text);
    return Object.entries(parseToml(source, miseConfig).tools).flatMap(([tool, versions]) => {
      const product = productOf(tool);
      if (!product) return [];
      const line = lineOf(tool, versions[0] ?? '');
      return versions.map((each) => pinMention(product, each, line));
    });
  },
};
