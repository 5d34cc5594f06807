import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ECOSYSTEMS, type Ecosystem } from '../../../engines/dependencies/ecosystem.js';
import { compareSemver, VERSION_ORDERS } from '../../../engines/dependencies/version-orders.js';

const RUNS = { seed: 20_240_611, numRuns: 500 };

/** Each chain goes from oldest to newest. */
const CHAINS: [Ecosystem, string][] = [
  ['npm', '0 < 4.2.0-3 < 4.2.0-12 < 4.2.0-Next < 4.2.0-next < 4.2.0-next.9 < 4.2.0-next.10 < 4.2.0 < 4.11.0'],
  ['npm', '7.1.0-beta.4 = 7.1.0beta.4 < 7.1 = 7.1.0 = v7.1.0 = =7.1.0 = 7.1.0+sha.5f1'],
  ['Go', 'v0.0.0-20190412213103-97732733099d < 0.0.0-20210119212857-b64e53b001e4 < v0.0.0 < v0.1.0'],
  ['Go', 'v1.4.2 < v1.4.3-0.20220107192237-5cfca573fb4d < v1.4.3-rc.1 < v1.4.3'],
  ['Go', 'v17.12.0-ce+incompatible < v20.10.7+incompatible = 20.10.7 < v20.10.12+incompatible'],
  ['crates.io', '0.0.0-0 < 0.9.0+wasi-snapshot = 0.9.0 < 0.10.0'],
  ['SwiftURL', '4.9.1 < 4.10.0-rc.2 < 4.10.0'],
  ['NuGet', '6.1-Preview.2 = 6.1.0-preview.2 < 6.1.0-RC.1 < 6.1 = 6.01.0.0 < 6.1.0.3-beta < 6.1.0.3'],
  ['PyPI', '3.1.dev2 < 3.1a1.dev1 < 3.1a1 < 3.1a1.post1 < 3.1b1 < 3.1rc1 < 3.1 < 3.1.post1.dev1 < 3.1.post1'],
  ['PyPI', '3.1-ALPHA.2 = 3.1a2 < 3.1c = 3.1pre0 = 3.1_rc_0 < v3.1 = 3.1.0 < 3.1-4 = 3.1.rev4 = 3.1.post04'],
  ['PyPI', '2.2 < 2.2+cpu < 2.2+cu118 < 2.2+cu118.1 = 2.2+cu118-1 < 2.2+7 < 2.2+12 < 2024.1 < 1!0.1'],
  ['PyPI', 'nightly < 0.8-old < 0.9-old < 0.10-old < 2013x < 0.0.1'],
  [
    'Maven',
    '5-alpha-2 = 5a2 < 5-beta < 5.0.M3 < 5.0.0.CR1 = 5-rc1 < 5-SNAPSHOT < 5 < 5-sp1 < 5-jre < 5-1 < 5.0.1',
  ],
  ['Maven', '4.3 = 4.3.0.RELEASE = 4.3.Final = 4.3-ga = 04.3.0-0 < 4.3.0.v20200101 < 4.3.0.v20210101'],
  ['Maven', '31.1.patched < 31.1-android < 31.1-jre < 32.0.0-android'],
  [
    'RubyGems',
    '6.1.0.beta2 < 6.1.0.beta10 < 6.1.0-1 = 6.1.0.pre.1 < 6.1.rc1 = 6.1.0.rc.1 < 6.1 = 6.1.0 < 6.1.0.1',
  ],
  ['CocoaPods', '5.0.0-beta.3 < 5.0.0-rc.1 < 5.0 = 5.0.0 < 5.0.1'],
  [
    'Packagist',
    'dev-main < 3.4.0-dev < 3.4.0-alpha2 = 3.4.0a2 < 3.4.0-beta1 < 3.4.0-RC1 < v3.4.0 < 3.4.0-p1',
  ],
  ['Packagist', '2.4.6 = 2.4.6+build.7 < 2.4.6-p2 = 2.4.6-patch2 < 2.4.6-p10 < 2.4.7'],
];

test.each(CHAINS)('%s orders %s', (ecosystem, chain) => {
  const ranked = chain.split(' < ').flatMap((tie, rank) => tie.split(' = ').map((text) => ({ text, rank })));
  for (const a of ranked) {
    for (const b of ranked) {
      const order = VERSION_ORDERS[ecosystem](a.text, b.text);
      expect(Math.sign(order), `${a.text} against ${b.text}`).toBe(Math.sign(a.rank - b.rank));
    }
  }
});

test('SEMVER ranges put prereleases before their release', () => {
  expect(compareSemver('2.0.0-1', 'v2.0.0')).toBeLessThan(0);
});

const numeral = fc.constantFrom('0', '1', '2', '01', '10');
const word = fc.constantFrom('', 'a', 'alpha', 'b', 'M', 'RC', 'dev', 'post', 'p', 'sp', 'Final', 'jre');
const suffix = fc.tuple(fc.constantFrom('', '.', '-', '+'), word, fc.oneof(fc.constant(''), numeral));
const version = fc
  .tuple(fc.array(numeral, { minLength: 1, maxLength: 3 }), fc.array(suffix, { maxLength: 3 }))
  .map(([release, suffixes]) => release.join('.') + suffixes.flat().join(''));
const anyText = fc.oneof(version, fc.string(), fc.string({ unit: 'binary' }));

describe.each(ECOSYSTEMS)('%s', (ecosystem) => {
  const compare = VERSION_ORDERS[ecosystem];

  test('gives opposite answers in the two directions, for any text', () => {
    const property = fc.property(anyText, anyText, (a, b) => {
      expect(Math.sign(compare(a, b)) + Math.sign(compare(b, a))).toBe(0);
      expect(compare(a, a)).toBe(0);
    });
    fc.assert(property, RUNS);
  });

  test('is transitive', () => {
    const property = fc.property(fc.array(version, { minLength: 8 }), (versions) => {
      const sorted = versions.toSorted(compare);
      return sorted.every((a, at) => sorted.slice(at).every((b) => compare(a, b) <= 0));
    });
    expect(() => fc.assert(property, RUNS)).not.toThrow();
  });

  test('tells apart numbers that a float cannot', () => {
    const huge = '9'.repeat(400);
    expect(compare(`1.${huge}7`, `1.${huge}8`)).toBeLessThan(0);
  });

  test.each(['0', '1.', '-', 'a1', '.0', ' '])('answers for %j repeated 50,000 times', (piece) => {
    const text = `1${piece.repeat(50_000)}!`;
    expect(compare(text, text)).toBe(0);
  });
});
