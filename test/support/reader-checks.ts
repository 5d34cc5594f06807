import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPackages } from './tree.js';

/** `name@version`, then `direct` or the chain above it, then `dev`. */
function summary({ name, version = '?', direct, dev, chain }) {
  const way = direct ? 'direct' : `via ${chain.slice(0, -1).join(' > ') || '?'}`;
  return `${name}@${version} ${way}${dev ? ' dev' : ''}`;
}

/** Each case has `files`, the `packages` expected, patterns for its `gaps`, and optionally some `lines`. */
export function checkCases(readers, cases) {
  it.each(Object.entries(cases))(
    '%s',
    async (_behaviour, { files, packages = [], gaps = [], lines = {} }) => {
      const result = await readPackages(readers, files);
      expect(result.packages.map(summary).sort()).toEqual(packages.map(String).sort());
      expect(result.gaps.map(({ path, reason }) => [path, reason].join(': '))).toEqual(
        gaps.map((gap) => expect.stringMatching(gap)),
      );
      const places = result.packages.map(({ name, path, line }) => [name, [path, line].join(':')]);
      expect(Object.fromEntries(places)).toMatchObject(lines);
      expect(JSON.stringify(result)).not.toContain('s3cret');
    },
  );
}

const SAVES = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  'CRLF line ends': (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};
const NOISE = [
  '"',
  "'",
  '\n',
  ':',
  '@',
  '{',
  '[',
  ']',
  '(',
  '\\',
  '*a',
  '!',
  '%',
  '\ud800',
  '__proto__',
  ' ',
  '',
];

function mapFiles(files, change) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => change(path, text)));
}

/** What must hold for any healthy project. Its first file is the one that gets cut short. */
export function checkRobustness(readers, projects) {
  describe.each(Object.entries(projects))('%s', (_format, files) => {
    const paths = Object.keys(files);

    it.each(Object.entries(SAVES))('reads the same with %s', async (_save, save) => {
      const saved = mapFiles(files, (path, text) => [path, save(text)]);
      expect(await readPackages(readers, saved)).toEqual(await readPackages(readers, files));
    });

    it('reads the same with file names in capitals', async () => {
      const renamed = mapFiles(files, (path, text) => [
        path.replace(/[^/]+$/, (name) => name.toUpperCase()),
        text,
      ]);
      const [original, other] = [await readPackages(readers, files), await readPackages(readers, renamed)];
      expect(other.packages.map(summary)).toEqual(original.packages.map(summary));
    });

    it('gives a gap wherever a cut loses a package', async () => {
      const whole = (await readPackages(readers, files)).packages.map(({ purl }) => purl);
      const text = files[paths[0]];
      const silent = [];
      for (let end = 0; end < text.length; end += 1) {
        const { packages, gaps } = await readPackages(readers, { ...files, [paths[0]]: text.slice(0, end) });
        const found = new Set(packages.map(({ purl }) => purl));
        if (gaps.length === 0 && !whole.every((purl) => found.has(purl))) silent.push(text.slice(0, end));
      }
      expect(silent).toEqual([]);
    });
  });
}

/** Damages the files of the cases at random. */
export function checkDamage(readers, cases) {
  it('gives a reading or a gap for damaged files, never another error', async () => {
    const edit = fc.record({ at: fc.nat(), drop: fc.nat(12), insert: fc.constantFrom(...NOISE) });
    const projects = fc.constantFrom(...Object.values(cases).map(({ files }) => files));
    const property = fc.asyncProperty(
      projects,
      fc.nat(),
      fc.array(edit, { maxLength: 4 }),
      async (files, pick, edits) => {
        const path = Object.keys(files)[pick % Object.keys(files).length];
        let text = files[path];
        for (const { at, drop, insert } of edits) {
          const start = at % (text.length + 1);
          text = text.slice(0, start) + insert + text.slice(start + drop);
        }
        await expect(readPackages(readers, { ...files, [path]: text })).resolves.toHaveProperty('gaps');
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 1000 });
  });
}

export function json(data) {
  return JSON.stringify(data, null, 2);
}
