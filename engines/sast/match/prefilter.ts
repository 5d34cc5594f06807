import type { AllFormula, Condition, Formula } from '../rule.js';
import { patternWords } from './pattern-words.js';
import { NO_NEED, regexNeed, type WordNeed } from './regex-words.js';

/** A file's words, as written and as one lower-case text to look for parts of words in. */
export interface Vocabulary {
  text: string;
  words: Set<string>;
  folded?: string;
  verdicts: Map<Test, boolean>;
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
  return ({ words }) => {
    for (const word of wanted) if (!words.has(word)) return false;
    return true;
  };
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
  // A string's escapes run into its words, so content that is read anew is not prefiltered.
  if (condition.op === 'pattern') return condition.language ? needTest(NO_NEED) : testOf(condition.formula);
  if (condition.op === 'regex')
    return needTest(condition.foldsConstants ? NO_NEED : regexNeed(condition.regex.source, true));
  const types = condition.types.map((type) => wordsTest(type.replace(/<.*>/s, '')));
  return (vocabulary) => types.some((test) => test(vocabulary));
}

/** Many rules share their sources, so a verdict on those is worth keeping. */
function remembered(test: Test): Test {
  return (vocabulary) => {
    let verdict = vocabulary.verdicts.get(test);
    if (verdict === undefined) vocabulary.verdicts.set(test, (verdict = test(vocabulary)));
    return verdict;
  };
}

function buildTest(formula: Formula): Test {
  if (formula.op === 'pattern') return wordsTest(formula.source);
  if (formula.op === 'regex') return needTest(regexNeed(formula.regex.source, false));
  if (formula.op === 'inside') return testOf(formula.formula);
  if (formula.op === 'either') {
    const choices = formula.formulas.map(testOf);
    return remembered((vocabulary) => choices.some((test) => test(vocabulary)));
  }
  const parts = [
    ...formula.positives.map(testOf),
    ...formula.conditions.map((each) => conditionTest(each, formula)),
  ];
  return remembered((vocabulary) => parts.every((test) => test(vocabulary)));
}

function testOf(formula: Formula): Test {
  let test = tests.get(formula);
  if (!test) tests.set(formula, (test = buildTest(formula)));
  return test;
}

export function allows(formula: Formula, vocabulary: Vocabulary): boolean {
  return testOf(formula)(vocabulary);
}

/** False when the text lacks a word that every match needs. Neither the text nor a pattern is parsed. */
export function mayMatch(formula: Formula, text: string): boolean {
  return allows(formula, vocabularyOf(text));
}
