import type { AllFormula, Condition, Formula } from '../rule.js';
import { patternWords } from './pattern-words.js';
import { NO_NEED, regexNeed, type WordNeed } from './regex-words.js';

/** A file's words, as written and as one lower-case text to look for parts of words in. */
export interface Vocabulary {
  text: string;
  words: Set<string>;
  folded?: string;
  verdicts: Map<Formula, boolean>;
}

type Test = (vocabulary: Vocabulary) => boolean;

const tests = new WeakMap<Formula, Test>();
let latest: Vocabulary | undefined;

export function vocabularyOf(text: string): Vocabulary {
  if (latest?.text === text) return latest;
  const words = new Set(text.match(/[A-Za-z_]\w*/g));
  // Go's `NewClient()` gives a `Client`, which the file may never name.
  for (const word of words) if (word.startsWith('New')) words.add(word.slice('New'.length));
  latest = { text, words, verdicts: new Map() };
  return latest;
}

function isMet(need: WordNeed, vocabulary: Vocabulary): boolean {
  if (typeof need === 'string') {
    vocabulary.folded ??= ` ${[...vocabulary.words].join(' ').toLowerCase()} `;
    return vocabulary.folded.includes(need);
  }
  const holds = (each: WordNeed): boolean => isMet(each, vocabulary);
  return need.op === 'all' ? need.needs.every(holds) : need.needs.some(holds);
}

function needTest(need: WordNeed): Test {
  return (vocabulary) => isMet(need, vocabulary);
}

function wordsTest(source: string): Test {
  const wanted = patternWords(source);
  return ({ words }) => wanted.every((word) => words.has(word));
}

/** A metavariable of a pattern holds whole tokens; a regular expression's group may start anywhere. */
function isBoundByPattern(formula: Formula, name: string): boolean {
  if (formula.op === 'pattern') return formula.source.includes(name);
  if (formula.op === 'inside') return isBoundByPattern(formula.formula, name);
  if (formula.op === 'regex') return false;
  return (formula.op === 'all' ? formula.positives : formula.formulas).some((each) =>
    isBoundByPattern(each, name),
  );
}

function conditionTest(condition: Condition, formula: AllFormula): Test {
  if (condition.op === 'comparison' || !isBoundByPattern(formula, condition.metavariable))
    return needTest(NO_NEED);
  if (condition.op === 'pattern') return (vocabulary) => allows(condition.formula, vocabulary);
  if (condition.op === 'regex')
    return needTest(condition.foldsConstants ? NO_NEED : regexNeed(condition.regex.source, true));
  const types = condition.types.map((type) => wordsTest(type.replace(/<.*>/s, '')));
  return (vocabulary) => types.some((test) => test(vocabulary));
}

function testFor(formula: Formula): Test {
  if (formula.op === 'pattern') return wordsTest(formula.source);
  if (formula.op === 'regex') return needTest(regexNeed(formula.regex.source, false));
  if (formula.op === 'inside') return (vocabulary) => allows(formula.formula, vocabulary);
  if (formula.op === 'either')
    return (vocabulary) => formula.formulas.some((each) => allows(each, vocabulary));
  const conditions = formula.conditions.map((condition) => conditionTest(condition, formula));
  return (vocabulary) =>
    formula.positives.every((each) => allows(each, vocabulary)) &&
    conditions.every((test) => test(vocabulary));
}

export function allows(formula: Formula, vocabulary: Vocabulary): boolean {
  let test = tests.get(formula);
  if (!test) tests.set(formula, (test = testFor(formula)));
  if (formula.op === 'pattern') return test(vocabulary);
  let verdict = vocabulary.verdicts.get(formula);
  if (verdict === undefined) vocabulary.verdicts.set(formula, (verdict = test(vocabulary)));
  return verdict;
}

/** False when the text lacks a word that every match needs. Neither the text nor a pattern is parsed. */
export function mayMatch(formula: Formula, text: string): boolean {
  return allows(formula, vocabularyOf(text));
}
