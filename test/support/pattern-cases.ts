import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { EXAMPLE_PATHS } from './code-scan.js';

const FOLDER = new URL('../engines/sast/pattern-cases/', import.meta.url);

/** A rule, some code, and the lines where both we and Semgrep must report it. */
export const PATTERN_CASES = fs.readdirSync(FOLDER).flatMap((file) => {
  const language = path.basename(file, '.yml');
  const extension = language === 'javascript' ? '.jsx' : path.extname(EXAMPLE_PATHS[language]);
  return load(fs.readFileSync(new URL(file, FOLDER), 'utf8')).map(({ name, code, lines, ...body }, index) => {
    const id = `${language}-${index}`;
    const rule = { id, languages: [language], severity: 'INFO', message: 'Found it.', ...body };
    return { title: `${language}: ${name}`, path: id + extension, code, lines, rule };
  });
});

export function distinctLines(lines) {
  return [...new Set(lines)].sort((a, b) => a - b);
}
