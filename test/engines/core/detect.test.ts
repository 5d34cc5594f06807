import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../engines/core/detect/evaluate.js';
import { viewJson } from '../../../engines/core/detect/paths.js';

const UNKNOWN = Symbol('unknown');
const READING = {
  view: (node) => (node === UNKNOWN ? { kind: 'unknown' } : viewJson(node)),
  compile: (pattern, isCaseSensitive) => new RegExp(pattern, isCaseSensitive ? '' : 'i'),
  now: new Date('2026-03-10T00:00:00Z'),
  lookup: (list, value) => (list === 'blocked' ? value === 'bad.example' : undefined),
};
const DAY = 86_400;

const holds = (rule, document, reading = READING) => evaluate(rule, document, reading).holds;
const is = (path, value) => ({ op: 'is', path: `event/${path}`, value });

describe('comparisons', () => {
  it.each([
    ['is', 22, '22', true],
    ['is', true, 'True', true],
    ['is', 'tcp', 'TCP', false],
    ['is', ['a', 'b'], 'b', true],
    ['is', 'null', null, false],
    ['contains', 'min', 'administrator', true],
    ['starts with', 's3:', 'sqs:Send', false],
    ['ends with', '.com', 'example.com', true],
    ['matches', '^a+$', 'aab', false],
    ['cidr', '10.0.0.0/8', '10.2.3.4', true],
    ['cidr', '10.0.0.0/8', '10.2.0.0/16', true],
    ['cidr', '10.0.0.0/16', '10.0.0.0/8', false],
    ['cidr', '10.0.0.0/8', '::ffff:10.0.0.1', true],
    ['cidr', '0.0.0.0/0', '2001:db8::1', false],
    ['cidr', '0.0.0.0/0', '42', false],
    ['is greater than', 9, '10', true],
    ['is lower than', 1, '', false],
    ['is lower than', 1, false, false],
    ['is older than', 7 * DAY, '2026-03-01T00:00:00Z', true],
    ['is older than', 7 * DAY, Date.parse('2026-03-09'), false],
    ['is older than', 7 * DAY, Date.parse('2026-03-01') / 1000, true],
    ['is older than', 7 * DAY, 'never', false],
    ['lookup', 'blocked', 'bad.example', true],
    ['lookup', 'no-such-list', 'bad.example', undefined],
  ])('%s %j on %j is %s', (op, value, field, expected) => {
    expect(holds({ op, path: 'event/field', value }, { field })).toBe(expected);
  });

  it('ignore case when asked', () => {
    for (const op of ['is', 'contains', 'matches'])
      expect(holds({ op, path: 'event/a', value: 'Tcp', 'case sensitive': false }, { a: 'tCP' })).toBe(true);
  });

  it('are unknown without the time or the lists', () => {
    const bare = { view: READING.view, compile: READING.compile };
    for (const op of ['is older than', 'lookup'])
      expect(holds({ op, path: 'event/a', value: 1 }, { a: 1 }, bare)).toBeUndefined();
  });

  it('count null and what is empty as not existing', () => {
    const exists = (a) => holds({ op: 'exists', path: 'event/a' }, { a });
    expect([null, '', [], false, 0, {}].map(exists)).toEqual([false, false, false, true, true, true]);
  });
});

describe('paths', () => {
  const document = {
    rules: [
      { port: 22, to: 'office' },
      { port: 443, to: 'all' },
    ],
    tags: { team: 'web' },
  };

  it('reach every element, one position or every member', () => {
    const paths = ['rules/port', 'rules/*/port', 'rules/1/port', 'rules/0/port'];
    expect(paths.map((path) => holds(is(path, 443), document))).toEqual([true, true, true, false]);
    expect(holds(is('tags/*', 'web'), document)).toBe(true);
  });

  it('see nothing that an object inherits', () => {
    expect(holds({ op: 'exists', path: 'event/constructor' }, {})).toBe(false);
  });

  it('keep to one element in a scope, from where the root is still in reach', () => {
    const both = { op: 'and', rules: [is('port', 22), is('to', 'all')] };
    expect(holds({ op: 'scope', path: 'event/rules', rule: both }, document)).toBe(false);
    const owned = { op: 'and', rules: [is('port', 22), { op: 'is', path: 'root/tags/team', value: 'web' }] };
    expect(holds({ op: 'scope', path: 'event/rules', rule: owned }, document)).toBe(true);
  });

  it('give up on lists nested without end', () => {
    let nested = ['x'];
    for (let depth = 0; depth < 100_000; depth += 1) nested = [nested];
    expect(holds(is('a', 'x'), { a: nested })).toBeUndefined();
  });
});

describe('causes', () => {
  const causes = (rule, document) => evaluate(rule, document, READING).causes;

  it("are those of an and's last rule", () => {
    const rule = { op: 'and', rules: [is('kind', 'disk'), is('encrypted', false)] };
    expect(causes(rule, { kind: 'disk', encrypted: false })).toEqual([
      { node: false, keys: ['encrypted'], isMissing: false },
    ]);
  });

  it('name the nearest parent of what is missing', () => {
    const disk = { size: 1 };
    expect(causes({ ...is('disk/key/id', 'k'), not: true }, { disk })).toEqual([
      { node: disk, keys: ['disk', 'key', 'id'], isMissing: true },
    ]);
  });

  it('name each element on which a scope holds', () => {
    const rules = [{ open: true }, { open: false }, { open: true }];
    const found = causes({ op: 'scope', path: 'event/rules', rule: is('open', true) }, { rules });
    expect(found.map(({ element }) => rules.indexOf(element.node))).toEqual([0, 2]);
  });
});

describe('an unknown value', () => {
  const path = fc
    .array(fc.constantFrom('a', 'b', '*', '0'), { maxLength: 3 })
    .map((steps) => ['event', ...steps].join('/'));
  const not = fc.boolean();
  const { rule, node } = fc.letrec((tie) => ({
    rule: fc.oneof(
      { maxDepth: 3 },
      fc.record({ op: fc.constantFrom('is', 'exists', 'is greater than'), path, value: fc.nat(1), not }),
      fc.record({ op: fc.constantFrom('and', 'or'), rules: fc.array(tie('rule'), { maxLength: 3 }), not }),
      fc.record({ op: fc.constant('scope'), path, rule: tie('rule'), not }),
    ),
    node: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, null, UNKNOWN),
      fc.array(tie('node'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), tie('node')),
    ),
  }));

  it('leaves a test and its negation unknown', () => {
    expect([false, true].map((negated) => holds({ ...is('a/b', 1), not: negated }, { a: UNKNOWN }))).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('does not hide what the other values settle', () => {
    const rules = [is('a', 1), is('b', 1)];
    expect(holds({ op: 'or', rules }, { a: UNKNOWN, b: 1 })).toBe(true);
    expect(holds({ op: 'and', rules }, { a: UNKNOWN, b: 2 })).toBe(false);
  });

  it('never changes a settled verdict, whatever it turns out to be', () => {
    const filling = fc.constantFrom(0, 1, null, [], [1], { a: 1 });
    const property = fc.property(rule, node, filling, (detect, document, value) => {
      const verdict = holds(detect, document);
      const filled = { ...READING, view: (each) => viewJson(each === UNKNOWN ? value : each) };
      expect([undefined, holds(detect, document, filled)]).toContain(verdict);
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});
