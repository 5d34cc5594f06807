import { parsePin } from '../pin.js';
import { JAVA, type Product } from '../products.js';
import type { Mention, Reader } from '../reader.js';
import { assignments, codeLines } from './lines.js';

const A_NUMBER = /\d/;
/** nvm allows settings beside the version. */
const SETTING = /^[a-z][\w-]* ?=(?!=)/i;

export function pinMention(product: Product, declared: string, line: number): Mention {
  return { product, declared, line, admits: parsePin(product, declared) };
}

function versionFile(name: string, product: Product): Reader {
  return {
    id: name.slice(1),
    globs: [`**/${name}`],
    telltale: A_NUMBER,
    read: (source) =>
      codeLines(source.text, '#')
        .filter(({ text }) => !SETTING.test(text))
        .flatMap(({ text, line }) => {
          // pyenv takes several versions on a line; elsewhere a space is part of a range.
          const versions = product === 'python' && /^\w/.test(text) ? text.split(/[\s:]+/) : [text];
          return versions.map((version) => pinMention(product, version, line));
        }),
  };
}

export const VERSION_FILES: Reader[] = [
  versionFile('.nvmrc', 'nodejs'),
  versionFile('.node-version', 'nodejs'),
  versionFile('.python-version', 'python'),
  versionFile('.ruby-version', 'ruby'),
  versionFile('.go-version', 'go'),
  versionFile('.java-version', JAVA),
  versionFile('.php-version', 'php'),
];

/** The name is common, so a file that does not start like a Python version is about something else. */
export const runtimeTxt: Reader = {
  id: 'runtime-txt',
  globs: ['**/runtime.txt'],
  telltale: A_NUMBER,
  read(source) {
    const [first] = codeLines(source.text, '#');
    const isPython =
      first && /^(?:python-(?![a-z]{2})|pypy\d|[23]\.\d{1,2}(?:\.\d{1,2})?$)/i.test(first.text);
    return isPython ? [pinMention('python', first.text, first.line)] : [];
  },
};

export const sdkmanrc: Reader = {
  id: 'sdkmanrc',
  globs: ['**/.sdkmanrc'],
  telltale: A_NUMBER,
  read: ({ text }) =>
    assignments(text)
      .filter(({ key }) => key.toLowerCase() === 'java')
      .map(({ value, line }) => pinMention(JAVA, value, line)),
};
