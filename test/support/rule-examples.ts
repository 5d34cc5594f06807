import { describe, expect, test } from 'vitest';
import { readRuleSources } from '../../engines/core/shipped/rule-sources.js';
import { checkPatterns } from '../../engines/sast/check.js';
import { defaultRules } from '../../engines/sast/rule-set.js';
import { codeAnalyzers, EXAMPLE_PATHS } from './code-scan.js';
import { analyzeFiles } from './tree.js';

const MIN_RULES = 15;

/** Runs the examples of every default rule of a language. `vitest -t RULE-ID` runs one rule's. */
export function describeDefaultRules(language) {
  const sources = readRuleSources(`sast/rules/${language}`);
  const analyzers = codeAnalyzers();

  async function isFound(id, code) {
    const { facts, gaps } = await analyzeFiles(analyzers, { [EXAMPLE_PATHS[language]]: code });
    expect(gaps, code).toEqual([]);
    return facts.some(({ ruleId }) => ruleId === id);
  }

  describe(`the default rules for ${language}`, () => {
    test('are enough, and each has its own id', () => {
      expect(sources.length).toBeGreaterThanOrEqual(MIN_RULES);
      expect(new Set(sources.map(({ id }) => id)).size).toBe(sources.length);
    });

    test.for(sources.map((source) => [source.id, source]))(
      '%s is complete, finds its failing examples and leaves its passing ones',
      async ([id, { metadata }]) => {
        const rule = (await defaultRules(language)).find((each) => each.id === id);
        await checkPatterns(rule);
        expect(rule.cwe).not.toEqual([]);
        expect(metadata).toMatchObject({
          title: expect.any(String),
          remediation: expect.any(String),
          confidence: expect.stringMatching(/^(HIGH|MEDIUM|LOW)$/),
          examples: {
            failing: expect.arrayContaining([expect.any(String)]),
            passing: expect.arrayContaining([expect.any(String)]),
          },
        });
        const wrong = [];
        for (const code of metadata.examples.failing)
          if (!(await isFound(id, code))) wrong.push(`missed in:\n${code}`);
        for (const code of metadata.examples.passing)
          if (await isFound(id, code)) wrong.push(`wrongly found in:\n${code}`);
        expect(wrong).toEqual([]);
      },
    );
  });
}
