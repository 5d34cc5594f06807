import { subtreeOf } from './match/file-index.js';
import { regexIn } from './match/literals.js';
import { loadParsers } from './match/parsers.js';
import { patternOf } from './match/patterns.js';
import { rulesOfDocument } from './reading/document.js';
import { isFields, quoted, Refusal } from './reading/fields.js';
import { linearRegexCompiler } from './reading/regex.js';
import { RULE_ID, ruleReader } from './reading/rules.js';
import type { Formula, PatternFormula, Rule } from './rule.js';
import type { Language } from './syntax/node.js';

export interface RuleCheck {
  /** The rules that can be run. */
  ids: string[];
  /** One sentence for each rule that cannot, naming the rule and the cause. */
  problems: string[];
}

function formulasOf(rule: Rule): Formula[] {
  if (rule.mode === 'search') return [rule.formula];
  const { sources, sinks, sanitizers, propagators } = rule.taint;
  return [...sources, ...sinks, ...sanitizers, ...propagators].map(({ formula }) => formula);
}

function checkPattern(formula: PatternFormula, language: Language): void {
  let pattern;
  try {
    pattern = patternOf(formula, language);
  } catch {
    throw new Refusal(`the pattern ${quoted(formula.source)} does not parse as ${language}`);
  }
  const nodes = ('node' in pattern ? [pattern.node] : pattern.statements).flatMap(subtreeOf);
  if (nodes.length === 0)
    throw new Refusal(`the pattern ${quoted(formula.source)} holds no code that can be matched`);
  for (const node of nodes) if (node.kind === 'string') regexIn(node, formula.options);
}

function checkFormula(formula: Formula, language: Language): void {
  if (formula.op === 'pattern') checkPattern(formula, language);
  if (formula.op === 'inside') checkFormula(formula.formula, language);
  if (formula.op === 'either') for (const each of formula.formulas) checkFormula(each, language);
  if (formula.op !== 'all') return;
  for (const each of [...formula.positives, ...formula.negatives]) checkFormula(each, language);
  for (const condition of formula.conditions)
    if (condition.op === 'pattern' && condition.language !== 'regex')
      checkFormula(condition.formula, condition.language ?? language);
}

/** Parses every pattern of a rule, which a scan puts off until a file needs it. Throws a `Refusal`. */
export async function checkPatterns(rule: Rule): Promise<void> {
  for (const language of [...rule.languages, ...rule.embeddedLanguages]) await loadParsers(language);
  for (const language of rule.languages)
    for (const formula of formulasOf(rule)) checkFormula(formula, language);
}

function labelOf(rule: unknown, position: number): string {
  const id = isFields(rule) ? rule.id : undefined;
  return typeof id === 'string' && RULE_ID.test(id) ? `rule ${id}` : `rule number ${position + 1}`;
}

function causeOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

export async function checkRules(source: string | object): Promise<RuleCheck> {
  let written: unknown[];
  try {
    written = rulesOfDocument(source);
  } catch (error) {
    return { ids: [], problems: [causeOf(error)] };
  }
  const read = ruleReader(false, await linearRegexCompiler());
  const ids = new Set<string>();
  const problems: string[] = [];
  for (const [position, each] of written.entries()) {
    try {
      const rule = read(each);
      if (ids.has(rule.id)) throw new Refusal('an earlier rule has the same id');
      await checkPatterns(rule);
      ids.add(rule.id);
    } catch (error) {
      problems.push(`${labelOf(each, position)}: ${causeOf(error)}`);
    }
  }
  return { ids: [...ids], problems };
}
