import { expect, test } from 'vitest';
import { ignoredRulesAt } from '../../../engines/core/ignores.js';

const MARK = 'scanfarm:ignore';
const covered = (text) =>
  text.split('\n').flatMap((_, at) => (ignoredRulesAt(text, at + 1).includes('rule') ? [at + 1] : []));

test.each([
  ['after code, its own line', `a() // ${MARK} rule it is a sample\nb()`, [1]],
  ['alone, the next line too', `# ${MARK} rule reviewed\na\nb`, [1, 2]],
  ['past further comments', `  // ${MARK} rule a long\n  // reason\na\nb`, [1, 2, 3]],
  ['in markup', `<!-- ${MARK} RULE public -->\n<a/>`, [1, 2]],
  ['in a template', `{{- /* ${MARK} rule needed */ -}}\na`, [1, 2]],
  ['in a list of rules', `a # ${MARK} other, rule: both are fine`, [1]],
  ['nothing without a reason', `/* ${MARK} rule */\na`, []],
  ['nothing for another rule', `a # ${MARK} rule-2 fine`, []],
])('a comment covers %s', (_name, text, lines) => {
  expect(covered(text)).toEqual(lines);
});
