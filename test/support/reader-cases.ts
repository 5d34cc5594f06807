import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Package } from '../../engines/dependencies/packages.js';
import type { Reader } from '../../engines/dependencies/reader.js';
import { readPackages } from './tree.js';

type Files = Record<string, string>;

/** A behaviour, its files, the packages as `summary` writes them, and the codes of the gaps. */
export type Case = [name: string, files: Files, packages: string[], gaps?: string[]];

export function summary({ name, version, direct, dev }: Package): string {
  return `${name}@${version ?? '?'}${direct ? '' : ' transitive'}${dev ? ' dev' : ''}`;
}

export function testCases(readers: Reader[], cases: Case[]): void {
  test.for(cases)('%s', async ([, files, expected, codes = []]) => {
    const { packages, gaps } = await readPackages(readers, files);
    expect(packages.map(summary).sort()).toEqual(expected.toSorted());
    expect(gaps.map(({ code }) => String(code)).sort()).toEqual(codes.toSorted());
  });
}

export function testRefusals(readers: Reader[], path: string, cases: [string, string, RegExp][]): void {
  test.for(cases)(`refuses ${path} when it %s`, async ([, text, cause]) => {
    const { packages, gaps } = await readPackages(readers, { [path]: text });
    expect(packages).toEqual([]);
    expect(gaps).toMatchObject([{ path, code: 'unreadable_file', reason: expect.stringMatching(cause) }]);
  });
}

/** What must hold for every reader, tried on a sample of its files. */
export function testSturdiness(readers: Reader[], files: Files): void {
  const savings: [string, (text: string) => Buffer][] = [
    ['a byte-order mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ];
  test.for(savings)('reads files saved with %s alike', async ([, save]) => {
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    expect(await readPackages(readers, saved)).toEqual(await readPackages(readers, files));
  });

  test('reads file names in another case alike', async () => {
    const renamed = Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path.toUpperCase(), text]),
    );
    const [usual, other] = [await readPackages(readers, files), await readPackages(readers, renamed)];
    expect(other.packages.map(summary).sort()).toEqual(usual.packages.map(summary).sort());
    expect(other.gaps.length).toBe(usual.gaps.length);
  });

  test('gives a reading or a gap for any damaged file, and never repeats a credential', async () => {
    const noise = fc.oneof(
      fc.string({ maxLength: 4 }),
      fc.constantFrom(
        '__proto__',
        'constructor',
        '"',
        '\n',
        '${',
        '$(',
        'https://me:hunter2@registry.example/x',
      ),
    );
    const damage = fc.tuple(
      fc.constantFrom(...Object.entries(files)),
      fc.nat(),
      fc.constantFrom(0, 1, 9, 1e6),
      noise,
    );
    const property = fc.asyncProperty(damage, async ([[path, text], place, length, inserted]) => {
      const at = place % text.length;
      const damaged = text.slice(0, at) + inserted + text.slice(at + length);
      const result = await readPackages(readers, { ...files, [path]: damaged });
      expect(JSON.stringify(result)).not.toContain('hunter2');
    });
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });
}
