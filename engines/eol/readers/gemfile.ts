import { parseRange } from '../range.js';
import type { Mention, Reader } from '../reader.js';
import { assignments, codeLines } from './lines.js';

const DIRECTIVE = /^ruby(?:\(|\s+(?![\s=]))(.*)/;
/** A version file is read on its own, and `RUBY_VERSION` is whatever is installed. */
const DEFERS = /^\s*(?:file:|:file\b)|\.ruby-version|\.tool-versions|\bRUBY_VERSION\b/;
const TRAILER = /,\s*(?:\w+:|:\w+)|\s(?:if|unless)\s/;
const QUOTED_VERSION = /["']([\s<>=~!]*\d[^"']*)["']/g;
const MAX_LINE = 500;

export const gemfile: Reader = {
  id: 'gemfile',
  globs: ['**/Gemfile', '**/gems.rb'],
  telltale: /^[ \t]*ruby\b/m,
  read(source) {
    const variables = new Map(assignments(source.text).map(({ key, value }) => [key, value]));
    // Hiding the # of an interpolation keeps it from starting a comment.
    return codeLines(source.text.replaceAll('#{', '{'), '#').flatMap(({ text, line }): Mention[] => {
      const [, call] = DIRECTIVE.exec(text.slice(0, MAX_LINE)) ?? [];
      if (call === undefined) return [];
      const [argument = ''] = call.split(TRAILER, 1);
      const literals = [...argument.matchAll(QUOTED_VERSION)].map(([, range]) => range);
      const declared =
        variables.get(argument.trim())?.slice(0, MAX_LINE) ?? (literals.join(', ') || argument);
      if (DEFERS.test(declared)) return [];
      const admits = declared.trim() === '' ? undefined : parseRange(declared, 'pessimistic');
      return [{ product: 'ruby', declared, line, admits }];
    });
  },
};
