import { expect, test } from 'vitest';
import { goReaders } from '../../../../engines/dependencies/go/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const mod = (body: string, go = '1.21'): Record<string, string> => ({
  'go.mod': `module ex.test/app\n\ngo ${go}\n${body}\n`,
});
const required = 'require (\n\tex.test/a v1.0.0\n\t"ex.test/b" v2.0.0+incompatible // indirect; for a\n)\n';
const b = 'ex.test/b@v2.0.0+incompatible transitive';

testCases(goReaders, [
  ['tells indirect modules from direct ones', mod(required), ['ex.test/a@v1.0.0', b]],
  [
    'follows a replacement',
    mod(`${required}replace ex.test/a => ex.test/fork v1.1.0`),
    ['ex.test/fork@v1.1.0', b],
  ],
  [
    'prefers the replacement of the exact version',
    mod(`${required}replace (\nex.test/a v1.0.0 => ex.test/a v1.0.2\nex.test/a => ex.test/a v1.0.1\n)`),
    ['ex.test/a@v1.0.2', b],
  ],
  [
    'ignores a replacement of another version',
    mod(`${required}replace ex.test/a v0.9.0 => ./a`),
    ['ex.test/a@v1.0.0', b],
  ],
  ['takes a folder of the repository for its own', mod(`${required}replace ex.test/a => ./a`), [b]],
  [
    'cannot check a folder outside the repository',
    mod(`${required}replace ex.test/a => ../a`),
    ['ex.test/a@?', b],
    ['unpinned_dependencies'],
  ],
  [
    'knows no version for an excluded requirement',
    mod(`${required}exclude ex.test/a v1.0.0`),
    ['ex.test/a@?', b],
    ['unpinned_dependencies'],
  ],
  [
    'takes the higher of two requirements',
    mod('require ex.test/a v1.10.0\nrequire ex.test/a v1.9.0'),
    ['ex.test/a@v1.10.0'],
  ],
  ['declares the standard library of a three-part go line', mod('', '1.21.5'), ['stdlib@v1.21.5']],
  ['prefers the toolchain line', mod('toolchain go1.22.3', '1.21.5'), ['stdlib@v1.22.3']],
  ['passes over other directives', mod('retract [v1.0.0, v1.0.5]\ntool ex.test/a/cmd\nrequire ()'), []],
  [
    'says that an old go.mod omits transitive modules',
    mod(required, '1.16'),
    ['ex.test/a@v1.0.0', b],
    ['no_lockfile'],
  ],
  ['gives no gap for an old go.mod that requires nothing', mod('', '1.12'), []],
  ['accepts a marker of comments alone', { 'assets/go.mod': '// Not part of the module.\n' }, []],
  ['skips vendored modules', { 'vendor/ex.test/a/go.mod': 'module ex.test/a\nrequire ex.test/c v1.0.0' }, []],
]);

testRefusals(goReaders, 'go.mod', [
  ['is empty', '', /empty/],
  [
    'ends inside a block',
    'module m\nrequire (\n\tex.test/a v1.0.0\n',
    /ends inside the block that starts at line 2/,
  ],
  ['ends inside a line', 'module m\nrequire ex.test/a', /line 2 is cut short/],
  ['has a conflict', 'module m\n<<<<<<< ours\n', /merge conflict/],
  ['has no module line', 'go 1.21\n', /no module line/],
]);

test('points at the line that sets the version', async () => {
  const { packages } = await readPackages(goReaders, mod(`${required}replace ex.test/a => ex.test/a v1.1.0`));
  expect(packages.map(({ line }) => line)).toEqual([8, 6]);
});

testSturdiness(goReaders, mod(`${required}replace ex.test/a => ex.test/fork v1.1.0`));
