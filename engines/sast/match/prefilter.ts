import type { Condition, Formula } from '../rule.js';
import { patternWords, regexNeed, type WordNeed } from './required-words.js';

/** A file's words, as written and as one lower-case text to look for parts of words in. */
export interface Vocabulary {
  text: string;
  words: Set<string>;
  folded?: string;
  verdicts: Map<Formula, boolean>;
}

const wordsOfPattern = new WeakMap<Formula, string[]>();
const needOfRegex = new WeakMap<object, WordNeed>();
let latest: Vocabulary | undefined;

export function vocabularyOf(text: string): Vocabulary {
  if (latest?.text !== text)
    latest = { text, words: new Set(text.match(/[A-Za-z_]\w*/g)), verdicts: new Map() };
  return latest;
}

function isMet(need: WordNeed, vocabulary: Vocabulary): boolean {
  if (typeof need === 'string')
    return (vocabulary.folded ??= [...vocabulary.words].join(' ').toLowerCase()).includes(need);
  const holds = (each: WordNeed): boolean => isMet(each, vocabulary);
  return need.op === 'all' ? need.needs.every(holds) : need.needs.some(holds);
}

function allowsRegex(regex: { source: string }, vocabulary: Vocabulary): boolean {
  let need = needOfRegex.get(regex);
  if (need === undefined) needOfRegex.set(regex, (need = regexNeed(regex.source)));
  return isMet(need, vocabulary);
}

function allowsCondition(condition: Condition, vocabulary: Vocabulary): boolean {
  if (condition.op === 'pattern') return allows(condition.formula, vocabulary);
  return condition.op !== 'regex' || condition.foldsConstants || allowsRegex(condition.regex, vocabulary);
}

function judge(formula: Formula, vocabulary: Vocabulary): boolean {
  if (formula.op === 'regex') return allowsRegex(formula.regex, vocabulary);
  if (formula.op === 'inside') return allows(formula.formula, vocabulary);
  if (formula.op === 'either') return formula.formulas.some((each) => allows(each, vocabulary));
  if (formula.op === 'all')
    return (
      formula.positives.every((each) => allows(each, vocabulary)) &&
      formula.conditions.every((each) => allowsCondition(each, vocabulary))
    );
  let words = wordsOfPattern.get(formula);
  if (!words) wordsOfPattern.set(formula, (words = patternWords(formula.source)));
  return words.every((word) => vocabulary.words.has(word));
}

export function allows(formula: Formula, vocabulary: Vocabulary): boolean {
  if (formula.op === 'pattern') return judge(formula, vocabulary);
  let verdict = vocabulary.verdicts.get(formula);
  if (verdict === undefined) vocabulary.verdicts.set(formula, (verdict = judge(formula, vocabulary)));
  return verdict;
}

/** False when the text lacks a word that every match needs. Neither the text nor a pattern is parsed. */
export function mayMatch(formula: Formula, text: string): boolean {
  return allows(formula, vocabularyOf(text));
}
