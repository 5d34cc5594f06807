import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mayMatch } from '../../../engines/sast/match/prefilter.js';
import { trustedRegex } from '../../../engines/sast/reading/regex.js';
import { customRules } from '../../../engines/sast/rule-set.js';
import { fileAnalyzer } from '../../../engines/sast/analyze.js';
import { ruleText } from '../../support/code-scan.js';
import { distinctLines, PATTERN_CASES } from '../../support/pattern-cases.js';
import { memoryTree } from '../../support/tree.js';

describe('patterns', () => {
  test.for(PATTERN_CASES.map((each) => [each.title, each]))('%s', async ([, { rule, path, code, lines }]) => {
    const analyze = fileAnalyzer(await customRules([JSON.stringify(rule)]), [], async (_path, text) => text);
    const { facts, gaps } = await analyze(path, memoryTree({ [path]: code }));
    expect(gaps).toEqual([]);
    expect(distinctLines(facts.map(({ location }) => location.line))).toEqual(lines);
  });
});

describe('the prefilter', () => {
  async function passes(language, body, text) {
    const [rule] = await customRules([ruleText(language, body)]);
    return mayMatch(rule.formula, text);
  }

  function named(regex) {
    return { patterns: [{ pattern: '$X.get()' }, { 'metavariable-regex': { metavariable: '$X', regex } }] };
  }

  test.for([
    ['python', 'os.system(...)', 'import os', false],
    ['python', 'os.system(...)', 'from os import system as run', true],
    ['python', 'f("md5")  # weak', 'f(NAME)', true],
    ['javascript', 'function $F() { eval(...) }', 'run(() => eval(a))', true],
    ['javascript', "require('vm')", "require('fs')", false],
    ['java', 'java.lang.Runtime.getRuntime()', 'Runtime.getRuntime()', true],
    ['go', '($C : api.Client).Do(...)', 'c := api.NewClient(); c.Do()', true],
    ['python', named('(self\\.)?(req|request)$'), 'require.get()', false],
    ['python', named('(self\\.)?(req|request)$'), 'self.req.get()', true],
  ])('in %s, for %j and the text %j, says %s', async ([language, body, text, expected]) => {
    expect(await passes(language, body, text)).toBe(expected);
  });

  test('never rules out a text that a regular expression matches', () => {
    const { source } = fc.letrec((tie) => ({
      atom: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom('ab', 'abc', 'B', '1', '_', '\\.', '.', '[ab]', '\\w', ' ', '\\s'),
        tie('source').map((inner) => `(${String(inner)})`),
      ),
      item: fc.oneof(
        {
          weight: 4,
          arbitrary: fc
            .tuple(tie('atom'), fc.constantFrom('', '', '', '?', '*', '+', '{0,2}'))
            .map((parts) => parts.join('')),
        },
        { weight: 1, arbitrary: fc.constantFrom('^', '$', '\\b', '(?!abc)') },
      ),
      branch: fc.array(tie('item'), { minLength: 1, maxLength: 3 }).map((items) => items.join('')),
      source: fc.array(tie('branch'), { minLength: 1, maxLength: 2 }).map((branches) => branches.join('|')),
    }));
    const pieces = fc.array(fc.constantFrom('ab', 'abc', 'c', 'B', '1', '_', '.', ' '), { maxLength: 5 });
    const texts = fc.array(
      pieces.map((each) => each.join('')),
      { minLength: 20, maxLength: 20 },
    );
    const property = fc.property(source, texts, (written, samples) => {
      const formula = { op: 'regex', regex: trustedRegex(written) };
      return samples.every((text) => !formula.regex.test(text) || mayMatch(formula, text));
    });
    expect(fc.check(property, { seed: 3, numRuns: 1500 }).counterexample).toBeNull();
  });
});

describe('our own regular expressions', () => {
  test.for([
    ['(?i)md5$', 'MD5', true],
    ['(?i)key(?-i:(?![a-z]))', 'KeyId', true],
    ['(?i)key(?-i:(?![a-z]))', 'Keyboard', false],
    ['a(?i:[b-d]+)e', 'aBcDe', true],
    ['a(?s:.)b.', 'a\nb\n', false],
    ['b', 'ab', false],
    ['a\\z', 'a\nb', false],
  ])('%s at the start of %j: %s', ([source, text, expected]) => {
    expect(trustedRegex(source).testStart(text)).toBe(expected);
  });
});
