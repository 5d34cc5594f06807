import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { indexPaths } from '../../../engines/core/path-index.js';

test('every look-up gives what a pass over all paths would', () => {
  const folders = ['', 'a/', 'A/', 'a/b/', '.c/', 'a.js/', 'a+(b)/'];
  const names = ['x.js', 'X.JS', 'y.d.ts', '.js', 'Makefile', 'x', 'x.js.map', 'req-dev.txt'];
  const paths = folders.flatMap((folder) => names.map((name) => folder + name));
  const list = indexPaths(paths);
  const folder = fc.constantFrom(
    '',
    '**/',
    'a/',
    'a/**/',
    '*/',
    '{a,.c}/',
    '{a/b,a}/',
    '**/b/',
    'a\\+\\(b\\)/',
  );
  const name = fc.constantFrom(
    '*',
    'x.js',
    '*.js',
    '*.{js,ts}',
    '*.d.ts',
    'make*',
    '*req*.txt',
    'x{,.js}',
    '[xy].*',
    '?.js',
  );
  const property = fc.property(folder, name, (start, end) => {
    const matches = picomatch(start + end, { dot: true, nocase: true });
    expect(list(start + end)).toEqual(paths.filter((path) => matches(path)).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});
