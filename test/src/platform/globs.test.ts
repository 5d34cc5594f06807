import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { globMatcher, globProblem } from '../../../src/platform/globs.js';

test.each([
  [['acme/*'], 'Acme/Shop', true],
  [['acme/*'], 'acme/shop/x', false],
  [['**/gen/**'], 'a/b/gen/c.ts', true],
  [['v?.[0-9]'], 'v1.5', true],
  [['[!a-c]x'], 'bx', false],
  [['{web,api/{v1,v2}}/*.js'], 'api/v2/a.js', true],
  [['acme/*', '!acme/old-*'], 'acme/old-shop', false],
  [['!acme/old'], 'acme/new', false],
  [['pages/\\[id\\].js'], 'pages/[id].js', true],
  [['a[b'], 'a[b', true],
])('%j on %s is %s', (globs, text, expected) => {
  expect(globMatcher(globs)(text)).toBe(expected);
});

test('it agrees with picomatch', () => {
  const joined = (parts, separator, maxLength) =>
    fc.array(parts, { minLength: 1, maxLength }).map((each) => each.join(separator));
  const name = joined(fc.constantFrom('a', 'b', 'c'), '', 3);
  const segment = joined(fc.constantFrom('a', 'b', '*c', '?', '[ab]', '{a,bc}'), '', 3);
  const glob = fc
    .tuple(joined(fc.oneof(segment, fc.constant('**')), '/', 2), segment)
    .map((each) => each.join('/'));
  const property = fc.property(glob, joined(name, '/', 3), (each, path) => {
    expect(globMatcher([each])(path)).toBe(picomatch.isMatch(path, each));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a glob that would make a regular expression backtrack for ever is answered', () => {
  expect(globMatcher([`${'*a'.repeat(200)}b`])('a'.repeat(250))).toBe(false);
  expect(globProblem('{a,b}'.repeat(40))).toBe('a glob has more than 64 alternatives');
});
