import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { Unreadable } from '../../../../engines/core/tree.js';
import { parseJsonDocument, parseYamlDocuments, splitYaml } from '../../../../engines/iac/documents.js';

const source = (text) => ({ path: 'a.yaml', text, advice: 'fix it' });

function plain(value) {
  if (value.kind === 'list') return value.items.map(plain);
  if (value.kind === 'scalar') return value.value;
  return Object.fromEntries([...value.entries].map(([key, child]) => [key, plain(child)]));
}
const read = (text, options?) => parseYamlDocuments(source(text), options).map(plain);

const data = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.string(),
    fc.integer(),
    fc.boolean(),
    fc.array(tie('value')),
    tie('mapping'),
  ),
  mapping: fc.dictionary(fc.stringMatching(/^[a-z]{1,6}$/), tie('value'), { noNullPrototype: true }),
})).mapping;

describe('YAML and JSON as located values', () => {
  it('give back the data that was written', () => {
    const roundTrip = fc.property(data, (written) => {
      expect(read(dump(written))).toEqual([written]);
      expect(plain(parseJsonDocument(source(JSON.stringify(written, null, 1))))).toEqual(written);
    });
    fc.assert(roundTrip, { seed: 1, numRuns: 100 });
  });

  it('are read or refused, whatever the text', () => {
    const pieces = fc.constantFrom(
      'a',
      ': ',
      '- ',
      '\n',
      '  ',
      '[',
      ']',
      '{',
      '}',
      '"',
      '&x ',
      '*x',
      '<<',
      '!t ',
      '|',
      '---',
      '? ',
      '%',
    );
    const anyText = fc.property(fc.array(pieces, { maxLength: 20 }), (words) => {
      for (const parse of [parseYamlDocuments, parseJsonDocument]) {
        try {
          parse(source(words.join('')));
        } catch (error) {
          if (!(error instanceof Unreadable)) return false;
        }
      }
      return true;
    });
    expect(fc.check(anyText, { seed: 1, numRuns: 300 }).counterexample).toBeNull();
  });

  it('place an entry at its key, and a merged one at its anchor', () => {
    const [document] = parseYamlDocuments(source('base: &b\n  x: 1\n  y: 2\nuse:\n  y:\n    3\n  <<: *b'), {
      firstLine: 11,
    });
    const { entries } = document.entries.get('use');
    expect([...entries].map(([key, { value, at }]) => [key, value, at.line])).toEqual([
      ['y', 3, 15],
      ['x', 1, 12],
    ]);
  });

  it('keep versions and modes as written, and read old booleans only when asked', () => {
    expect(read('on: [1.10, 0640, 7, yes, "true"]')).toEqual([{ on: ['1.10', '0640', 7, 'yes', 'true'] }]);
    expect(read('on: yes', { isYaml11: true })).toEqual([{ on: true }]);
  });

  it('hand custom tags to the caller', () => {
    const onTag = (tag, value) => ({ kind: 'mapping', entries: new Map([[tag, value]]), at: value.at });
    expect(read('a: !If [x, !Ref y]', { onTag })).toEqual([{ a: { '!If': ['x', { '!Ref': 'y' }] } }]);
  });

  it('accept the loose indentation that kubectl accepts', () => {
    expect(read('a:\n  b: [\n  "x",\n  "y"\n  ]\n  c: "one\n  two"')).toEqual([
      { a: { b: ['x', 'y'], c: 'one two' } },
    ]);
  });

  it('refuse alias bombs and deep nesting', () => {
    const levels = (count, spell) =>
      Array.from({ length: count }, (_, n) => `a${n + 1}: &a${n + 1} ${spell(`*a${n}`)}`);
    expect(() => read(['a0: &a0 x', ...levels(30, (a) => `[${a}, ${a}]`)].join('\n'))).toThrow(
      'expand too far',
    );
    expect(() => read(['a0: &a0 x', ...levels(300, (a) => `[${a}]`)].join('\n'))).toThrow('nested more than');
    expect(() => read(`a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(500)}]`)).toThrow('expand too far');
    expect(() => read('['.repeat(5000))).toThrow('nested more than');
    expect(() => parseJsonDocument(source('['.repeat(5000)))).toThrow('nested more than');
  });

  it('split into documents that know their first line', () => {
    expect(splitYaml('a: 1\n--- # b\nb: |\n  ---\n---\nc: 3').map(({ firstLine }) => firstLine)).toEqual([
      1, 2, 5,
    ]);
  });
});
