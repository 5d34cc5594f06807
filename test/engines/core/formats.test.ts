import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { jsonLines, parseJson } from '../../../engines/core/formats/json.js';
import { parseXml, textAt } from '../../../engines/core/formats/xml.js';
import { indexPaths } from '../../../engines/core/path-index.js';
import { escapeGlob, resolveFrom } from '../../../engines/core/paths.js';
import { decodeText } from '../../../engines/core/text.js';

const source = (text) => ({ path: 'a.json', text, advice: 'mend it' });

describe('text', () => {
  const savings = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    (text) => Buffer.from(text, 'utf16le'),
    (text) => Buffer.from(text, 'utf16le').swap16(),
  ];

  test('reads the same however it was encoded and whatever ends its lines', () => {
    const lines = fc.array(
      fc.string({ unit: fc.constantFrom('a', ' ', '=', 'é', '漢', '🙂'), minLength: 1 }),
    );
    const property = fc.property(
      lines,
      fc.constantFrom(...savings),
      fc.constantFrom('\n', '\r\n', '\r'),
      (rest, save, end) => {
        expect(decodeText(save(['# x', ...rest].join(end)))).toBe(['# x', ...rest].join('\n'));
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('falls back on Windows-1252, and refuses binary data', () => {
    expect(decodeText(Buffer.from('# café', 'latin1'))).toBe('# café');
    expect(decodeText(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1]))).toBeUndefined();
  });
});

describe('JSON', () => {
  test.each([
    ['{\n"a": [1,\n2', 'a.json: the JSON ends early at line 3; mend it'],
    ['{\n"a" 1,\n"b": 2}', 'invalid at line 2'],
    ['{\n<<<<<<< HEAD\n"a": 1\n}', 'merge conflict at line 2'],
    [' ', 'the file is empty'],
    ['['.repeat(100_000), 'nested more than 200 deep'],
  ])('names the cause of a refusal (%#)', (text, message) => {
    expect(() => parseJson(source(text), z.unknown())).toThrow(message);
  });

  test('never quotes a key that could hold a token', () => {
    const schema = z.object({ deps: z.record(z.string(), z.string()) });
    expect(() => parseJson(source('{"deps": {"https://me:tok@host/a": 1}}'), schema)).toThrow(
      'deps.… does not',
    );
  });

  test('finds lines quickly under a very long key with many children', () => {
    const key = 'k'.repeat(500_000);
    const children = Array.from({ length: 20_000 }, (_, index) => `"${index}": {}`);
    expect(jsonLines(`{"${key}": {\n${children.join(',\n')}}}`, 2)(key, '19999')).toBe(20_001);
  });

  test('counts every kind of item in an array', () => {
    expect(jsonLines('{"a": [1,\n[{}],\n{}]}', 2)('a', 2)).toBe(3);
  });

  test('finds lines after an object that is too deep to index', () => {
    const lineOf = jsonLines('{"p": {\n"a": {"x": {}},\n"b": {}},\n"q": [\n{}]}', 2);
    expect([lineOf('p', 'a'), lineOf('p', 'b'), lineOf('q', 0)]).toEqual([2, 3, 5]);
  });
});

test("XML never expands or fetches a document's own entities", () => {
  const text =
    '<!DOCTYPE a [<!ENTITY x SYSTEM "file:///nothing"><!ENTITY y "&x;&x;">]>\n<a><b>&y; &amp;</b></a>';
  expect(textAt(parseXml(source(text)), 'b')).toBe('&y; &');
});

describe('paths', () => {
  test('globs ignore case and match dot folders', () => {
    const list = indexPaths(['.ci/Dockerfile', 'a/b/dockerfile', 'Dockerfile', 'Dockerfile.md']);
    expect(list('**/Dockerfile')).toEqual(['.ci/Dockerfile', 'Dockerfile', 'a/b/dockerfile']);
    expect(list('a/**')).toEqual(['a/b/dockerfile']);
  });

  test('an escaped path lists itself and nothing else', () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab*?[]{}()!+@|\\ ,'.split('')), minLength: 1 });
    const property = fc.property(fc.uniqueArray(name, { minLength: 1 }), (names) => {
      expect(indexPaths(names)(escapeGlob(names[0]))).toEqual([names[0]]);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    ['..\\base.txt', 'a/base.txt'],
    ['../../../etc/passwd', undefined],
    ['/etc/passwd', undefined],
    ['https://host.example/base.txt', undefined],
  ])('%s resolves to %s', (relative, resolved) => {
    expect(resolveFrom('a/b/requirements.txt', relative)).toBe(resolved);
  });
});
