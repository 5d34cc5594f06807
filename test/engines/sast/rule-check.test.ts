import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkRules } from '../../../engines/sast/index.js';
import { ruleText } from '../../support/code-scan.js';

const RULE = `
rules:
  - id: team.no-eval
    languages: [js, ts]
    severity: ERROR
    message: Do not evaluate $CODE.
    min-version: 1.0.0
    fix: JSON.parse($CODE)
    metadata: { references: [handbook], cwe: 'CWE-95: Eval Injection' }
    options: { interfile: true, let_is_var: true }
    pattern: eval($CODE)
`;
const TAINT = {
  mode: 'taint',
  'pattern-sources': [{ pattern: 'a()' }],
  'pattern-sinks': [{ pattern: 'b(...)' }],
};

function withCondition(condition) {
  return { patterns: [{ pattern: 'f($X)' }, condition] };
}

function withRegex(regex) {
  return withCondition({ 'metavariable-regex': { metavariable: '$X', regex } });
}

describe('checking rules', () => {
  test('accepts a rule with keys that change nothing, however the file was saved', async () => {
    for (const text of [RULE, `\ufeff${RULE}`, RULE.replaceAll('\n', '\r\n')])
      expect(await checkRules(text)).toEqual({ ids: ['team.no-eval'], problems: [] });
  });

  test('accepts JSON, a parsed document, a list and a single rule', async () => {
    const text = ruleText('python', TAINT);
    const { rules } = JSON.parse(text);
    for (const source of [text, { rules }, rules, rules[0]])
      expect(await checkRules(source)).toEqual({ ids: ['probe'], problems: [] });
  });

  test.for([
    [{ pattern: 'f()', languages: ['python', 'kotlin'] }, 'the language `kotlin`'],
    [{ pattern: 'f()', languages: ['generic'] }, 'the language `generic`'],
    [{ pattern: 'f()', mode: 'join' }, 'the mode `join`'],
    [{ match: 'f()' }, '`match`'],
    [{ pattern: 'f()', 'r2c-internal-project-depends-on': {} }, '`r2c-internal-project-depends-on`'],
    [{ pattern: 'f()', options: { generic_engine: 'aliengrep' } }, 'the option `generic_engine`'],
    [{ pattern: 'f()', options: { let_is_var: false } }, 'only supported as true'],
    [{ pattern: 'f()', severity: 'LOUD' }, 'severity must be'],
    [{ pattern: 'f()', message: '' }, 'message must be'],
    [{ pattern: 'f()', patterns: [] }, 'exactly one of'],
    [{ pattern: 'f()', paths: { only: ['a'] } }, '`only`'],
    [{ pattern: 'f(((' }, 'the pattern `f(((` does not parse as python'],
    [{ pattern: 'f("=~/(a)\\1/")' }, 'a backreference'],
    [{ 'pattern-regex': 'a(?=b)' }, 'a lookahead'],
    [{ 'pattern-regex': 'a(' }, 'is invalid'],
    [{ patterns: [{ 'pattern-not': 'f()' }] }, 'to start from'],
    [{ patterns: [{ pattern: 'f()', 'pattern-not': 'f(1)' }] }, 'separate items'],
    [{ 'pattern-either': [{ 'pattern-not': 'f()' }] }, '`pattern-not` is not supported in pattern-either'],
    [withCondition({ 'metavariable-analysis': { analyzer: 'redos' } }), '`metavariable-analysis`'],
    [withCondition({ 'pattern-where-python': 'True' }), '`pattern-where-python`'],
    [withCondition({ 'metavariable-comparison': { comparison: 'today() > 1' } }), '`today`'],
    [
      withCondition({ 'metavariable-pattern': { metavariable: '$X', language: 'html', pattern: 'a' } }),
      '`html`',
    ],
    [withCondition({ 'metavariable-pattern': { metavariable: '$X', pattern: 'g(((' } }), 'does not parse'],
    [withCondition({ 'focus-metavariable': 'X' }), 'must be a metavariable'],
    [withRegex('(?>a)b'), 'an atomic group'],
    [{ ...TAINT, 'pattern-sinks': [] }, 'pattern-sinks must be a list'],
    [{ ...TAINT, mode: undefined }, 'need mode: taint'],
    [{ ...TAINT, 'pattern-sources': [{ pattern: 'a()', control: true }] }, '`control`'],
    [{ ...TAINT, 'pattern-sinks': [{ pattern: 'a()', requires: 'A and' }] }, 'requires must join labels'],
    [{ ...TAINT, 'pattern-propagators': [{ pattern: '$A.add($B)', from: '$B' }] }, "a propagator's to"],
  ])('refuses %j by name', async ([body, cause]) => {
    const { ids, problems } = await checkRules(ruleText('python', body));
    expect(ids).toEqual([]);
    expect(problems).toEqual([expect.stringMatching(/^rule probe: /)]);
    expect(problems[0]).toContain(cause);
  });

  test('reports each bad rule and still lists the good ones', async () => {
    const [good] = JSON.parse(ruleText('go', 'f()')).rules;
    const { ids, problems } = await checkRules({ rules: [good, good, { ...good, id: 'a b' }, 7] });
    expect(ids).toEqual(['probe']);
    expect(problems).toEqual([
      'rule probe: an earlier rule has the same id',
      expect.stringMatching(/^rule number 3: id must be/),
      'rule number 4: a rule must be a mapping',
    ]);
  });

  const doubling = Array.from(
    { length: 30 },
    (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
  );

  test.for([
    ['empty', '', /no rules|invalid/],
    ['without rules', 'rules: []', /no rules/],
    ['broken', 'rules:\n  - id: [', /invalid at line \d/],
    ['too deep', `rules: ${'['.repeat(5000)}`, /invalid|nested/],
    ['expanding without end', ['a0: &a0 [x]', ...doubling, 'rules: [*a30]'].join('\n'), /aliases/],
    ['too long', JSON.stringify({ rules: Array.from({ length: 5001 }, () => ({})) }), /more than 5000/],
  ])('refuses a document that is %s', async ([, text, cause]) => {
    expect(await checkRules(text)).toEqual({ ids: [], problems: [expect.stringMatching(cause)] });
  });

  test('answers for any value under any key, and never throws', async () => {
    const keys = fc.constantFrom(
      'pattern',
      'patterns',
      'pattern-either',
      'pattern-regex',
      'options',
      'paths',
      'metadata',
      'mode',
      'languages',
    );
    const property = fc.asyncProperty(keys, fc.jsonValue({ maxDepth: 3 }), async (key, value) => {
      const base = key.startsWith('pattern') ? {} : { pattern: 'f()' };
      const { ids, problems } = await checkRules(ruleText('python', { ...base, [key]: value }));
      expect(ids.length + problems.length).toBe(1);
    });
    await fc.assert(property, { seed: 5, numRuns: 300 });
  });
});
