import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { sourcePath } from './place.js';

/** Read before each other file of its folder, so that they can share its YAML anchors. */
const SHARED = '_shared.yml';

function rulesIn(file: string): unknown[] {
  const shared = join(dirname(file), SHARED);
  const text = [shared, file].filter(existsSync).map((each) => readFileSync(each, 'utf8'));
  const document = load(text.join('\n'), { filename: file });
  if (document && typeof document === 'object' && 'rules' in document && Array.isArray(document.rules))
    return document.rules;
  throw new Error(`${file} has no list of rules`);
}

/** The `rules` of every YAML file in and below a folder of `engines/`, as written, examples included. */
export function readRuleSources(folder: string): unknown[] {
  return readdirSync(sourcePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.yml') && basename(path) !== SHARED)
    .sort()
    .flatMap((path) => rulesIn(sourcePath(folder, path)));
}

/** The rules as a scan needs them. */
export function packRules(folder: string): string {
  return JSON.stringify(readRuleSources(folder), (key, value: unknown) =>
    key === 'examples' ? undefined : value,
  );
}
