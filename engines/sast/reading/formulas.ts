import type { Condition, Formula, MatchOptions } from '../rule.js';
import { readComparison } from './comparison.js';
import {
  type Fields,
  fieldsOf,
  flagOf,
  isFields,
  listOf,
  metavariableOf,
  quoted,
  Refusal,
  refuseOtherKeys,
  textOf,
  textsOf,
} from './fields.js';
import { languagesNamed } from './languages.js';
import type { RegexCompiler } from './regex.js';
import type { Language } from '../syntax/node.js';

export const FORMULA_KEYS = ['pattern', 'patterns', 'pattern-either', 'pattern-regex'];
const MAX_PATTERN_LENGTH = 8192;

/** The formulas of a set of rules. Equal ones become one object, so that a file is matched against each once. */
export interface FormulaPool {
  isDefault: boolean;
  regexOf: RegexCompiler;
  byKey: Map<string, Formula>;
  numbers: Map<Formula, number>;
}

export interface FormulaContext {
  pool: FormulaPool;
  options: MatchOptions;
  /** Stands for `options` in the pool's keys. */
  optionsKey: string;
  /** Filled while reading. */
  embeddedLanguages: Set<Language>;
  /** Within `metavariable-pattern` the metavariable's code is the match, so `patterns` needs no positive. */
  isNested?: boolean;
  /** Under `language: regex` there is no code to match. */
  isText?: boolean;
}

function pooled({ pool }: FormulaContext, key: string, make: () => Formula): Formula {
  let formula = pool.byKey.get(key);
  if (!formula) {
    formula = make();
    pool.byKey.set(key, formula);
    pool.numbers.set(formula, pool.numbers.size);
  }
  return formula;
}

function numbersOf({ pool }: FormulaContext, formulas: Formula[]): string {
  return formulas.map((formula) => pool.numbers.get(formula)).join();
}

function readPattern(value: unknown, key: string, context: FormulaContext): Formula {
  if (isFields(value)) return readSoleFormula(value, key, context);
  const isScalar = typeof value === 'number' || typeof value === 'boolean';
  const source = isScalar ? String(value) : textOf(value, key);
  if (context.isText) throw new Refusal(`${key} needs a programming language; with regex, use pattern-regex`);
  if (source.length > MAX_PATTERN_LENGTH)
    throw new Refusal(`the pattern ${quoted(source)} is over ${MAX_PATTERN_LENGTH} characters`);
  const { options, optionsKey } = context;
  return pooled(context, `pattern ${optionsKey} ${source.trim()}`, () => ({
    op: 'pattern',
    source,
    options,
  }));
}

function readRegex(value: unknown, key: string, context: FormulaContext): Formula {
  const source = textOf(value, key);
  return pooled(context, `regex ${source}`, () => ({ op: 'regex', regex: context.pool.regexOf(source) }));
}

function readInside(value: unknown, key: string, context: FormulaContext): Formula {
  const formula = readPattern(value, key, context);
  return pooled(context, `inside ${numbersOf(context, [formula])}`, () => ({ op: 'inside', formula }));
}

function readEither(value: unknown, context: FormulaContext): Formula {
  const formulas = listOf(value, 'pattern-either').map((each) =>
    readSoleFormula(each, 'pattern-either', context),
  );
  return pooled(context, `either ${numbersOf(context, formulas)}`, () => ({ op: 'either', formulas }));
}

function embeddedLanguage(name: string): Language | 'regex' {
  const language = name === 'regex' || name === 'none' ? 'regex' : languagesNamed(name)[0];
  if (!language) throw new Refusal(`the language ${quoted(name)} is not supported in metavariable-pattern`);
  return language;
}

function readPatternCondition(fields: Fields, context: FormulaContext): Condition {
  const key = 'metavariable-pattern';
  refuseOtherKeys(fields, ['metavariable', 'language', ...FORMULA_KEYS], key);
  const language =
    fields.language === undefined ? undefined : embeddedLanguage(textOf(fields.language, 'language'));
  if (language && language !== 'regex') context.embeddedLanguages.add(language);
  const isText = language === undefined ? context.isText : language === 'regex';
  const formula = readFormula(fields, key, { ...context, isNested: true, isText });
  return {
    op: 'pattern',
    metavariable: metavariableOf(fields.metavariable, `metavariable in ${key}`),
    formula,
    language,
  };
}

function readComparisonCondition(fields: Fields, context: FormulaContext): Condition {
  refuseOtherKeys(fields, ['metavariable', 'comparison', 'strip', 'base'], 'metavariable-comparison');
  const { base } = fields;
  if (base !== undefined && (typeof base !== 'number' || !Number.isInteger(base) || base < 2 || base > 36))
    throw new Refusal('base must be a whole number from 2 to 36');
  const comparison = readComparison(textOf(fields.comparison, 'comparison'), context.pool.regexOf);
  return { op: 'comparison', comparison, strips: flagOf(fields, 'strip', false), base };
}

function readCondition(key: string, value: unknown, context: FormulaContext): Condition {
  const fields = fieldsOf(value, key);
  if (key === 'metavariable-pattern') return readPatternCondition(fields, context);
  if (key === 'metavariable-comparison') return readComparisonCondition(fields, context);
  const metavariable = metavariableOf(fields.metavariable, `metavariable in ${key}`);
  if (key === 'metavariable-type') {
    refuseOtherKeys(fields, ['metavariable', 'type', 'types', 'language'], key);
    return { op: 'type', metavariable, types: textsOf(fields.types ?? fields.type, 'type') };
  }
  refuseOtherKeys(fields, ['metavariable', 'regex', 'constant-propagation'], key);
  const regex = context.pool.regexOf(textOf(fields.regex, 'regex'), true);
  const foldsConstants = flagOf(fields, 'constant-propagation', false);
  return { op: 'regex', metavariable, regex, foldsConstants, ignoresLayout: context.pool.isDefault };
}

function soleEntry(value: unknown, place: string): [string, unknown] {
  const [entry, second] = Object.entries(fieldsOf(value, `each item of ${place}`));
  if (!entry) throw new Refusal(`an item of ${place} is empty`);
  if (second)
    throw new Refusal(`${quoted(entry[0])} and ${quoted(second[0])} must be separate items of ${place}`);
  return entry;
}

function readAll(value: unknown, context: FormulaContext): Formula {
  const positives: Formula[] = [];
  const negatives: Formula[] = [];
  const conditions: Condition[] = [];
  const focus: string[][] = [];
  const filters: unknown[] = [];
  for (const item of listOf(value, 'patterns')) {
    const [key, operand] = soleEntry(item, 'patterns');
    if (key === 'pattern-not') negatives.push(readPattern(operand, key, context));
    else if (key === 'pattern-not-inside') negatives.push(readInside(operand, key, context));
    else if (key === 'pattern-not-regex') negatives.push(readRegex(operand, key, context));
    else if (key === 'focus-metavariable')
      focus.push(textsOf(operand, key).map((name) => metavariableOf(name, key)));
    else if (/^metavariable-(?:regex|pattern|comparison|type)$/.test(key)) {
      conditions.push(readCondition(key, operand, context));
      filters.push(item);
    } else positives.push(readOperator(key, operand, 'patterns', context));
  }
  if (positives.length === 0 && !context.isNested)
    throw new Refusal(
      'patterns needs a pattern, pattern-either, pattern-inside or pattern-regex to start from',
    );
  const parts = [
    numbersOf(context, positives),
    numbersOf(context, negatives),
    JSON.stringify([filters, focus]),
  ];
  const key = `all ${context.optionsKey} ${parts.join(' ')}`;
  return pooled(context, key, () => ({ op: 'all', positives, negatives, conditions, focus }));
}

function readOperator(key: string, value: unknown, place: string, context: FormulaContext): Formula {
  if (key === 'pattern') return readPattern(value, key, context);
  if (key === 'pattern-inside') return readInside(value, key, context);
  if (key === 'pattern-regex') return readRegex(value, key, context);
  if (key === 'pattern-either') return readEither(value, context);
  if (key === 'patterns') return readAll(value, context);
  throw new Refusal(`${quoted(key)} is not supported in ${place}`);
}

function readSoleFormula(value: unknown, place: string, context: FormulaContext): Formula {
  const [key, operand] = soleEntry(value, place);
  return readOperator(key, operand, place, context);
}

/** The formula among other keys: a rule's, a taint source's, a `metavariable-pattern`'s. */
export function readFormula(fields: Fields, place: string, context: FormulaContext): Formula {
  const [key, second] = FORMULA_KEYS.filter((each) => each in fields);
  if (key === undefined || second !== undefined)
    throw new Refusal(`${place} needs exactly one of ${FORMULA_KEYS.join(', ')}`);
  return readOperator(key, fields[key], place, context);
}
