import type { AllFormula, Condition, Formula } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';
import { isDetached, NO_BINDINGS, textNode, textOf } from './bindings.js';
import { comparisonHolds } from './comparison.js';
import { contentOf } from './literals.js';
import type { Bindings, Match } from './match.js';
import { newBudget, spend } from './matching.js';
import { parsersOf } from './parsers.js';
import { findPattern } from './patterns.js';
import { allows, type Vocabulary, vocabularyOf } from './prefilter.js';
import {
  agree,
  focusOn,
  intersect,
  type Range,
  type Search,
  subtract,
  tidied,
  withBindings,
} from './ranges.js';
import { findRegex, hasNamedGroups, placeOf, regexHolds } from './regexes.js';
import { hasAnyType } from './types.js';

const memos = new WeakMap<SourceFile, { vocabulary: Vocabulary; ranges: Map<Formula, Range[]> }>();
const NO_RANGES: Range[] = [];
const STEPS_PER_PARSED_CHARACTER = 10;

/** The range once for each way in which the condition holds. */
function applyCondition(condition: Condition, range: Range, search: Search): Range[] {
  const { file } = search;
  if (condition.op === 'comparison')
    return comparisonHolds(condition, range.bindings, file) ? [range] : NO_RANGES;
  const bound = range.bindings.get(condition.metavariable);
  if (!bound) return NO_RANGES;
  if (condition.op === 'regex') return regexHolds(condition, range, bound, search);
  if (condition.op === 'type') return hasAnyType(bound, condition.types, file) ? [range] : NO_RANGES;
  return nestedBindings(condition, bound, search)
    .filter((bindings) => agree(bindings, range.bindings, file))
    .map((bindings) => withBindings(range, bindings));
}

/** The bindings of each match of a `metavariable-pattern`. */
function nestedBindings(
  { formula, language }: Extract<Condition, { op: 'pattern' }>,
  bound: Node,
  search: Search,
): Bindings[] {
  const { file, budget } = search;
  const isText = bound.kind === 'string' || isDetached(bound);
  const isOwnLanguage =
    language === file.language || (language === 'javascript' && file.language === 'typescript');
  const within = language && bound.kind === 'string' ? contentOf(bound, bound.text, file.text) : bound;
  if (language === undefined || language === 'regex' || (isOwnLanguage && !isText))
    return evaluate(formula, { ...search, within }).map(({ bindings }) => bindings);
  const text = textOf(within, file);
  spend(budget, STEPS_PER_PARSED_CHARACTER * text.length);
  const inner = parsersOf(language).file(file.path, text);
  return evaluate(formula, { file: inner, budget, within: inner.root }).map(({ bindings }) => {
    const placed = [...bindings].map(([name, node]): [string, Node] => {
      const { start, end } = placeOf(node, within, text.length);
      return [name, textNode(textOf(node, inner), within, start, end)];
    });
    return new Map(placed);
  });
}

function intersectPositives({ positives }: AllFormula, search: Search): Range[] {
  const { file, budget, within } = search;
  if (positives.length === 0 && within)
    return [{ node: within, start: within.start, end: within.end, bindings: NO_BINDINGS, origin: 'pattern' }];
  const lists: Range[][] = [];
  for (const positive of positives.toSorted((a, b) => Number(isCostly(a)) - Number(isCostly(b)))) {
    const ranges = rangesOf(positive, search);
    if (ranges.length === 0) return NO_RANGES;
    lists.push(ranges);
  }
  // Intersection is not associative, and Semgrep takes the `pattern-inside`s last.
  lists.sort((a, b) => Number(a[0]?.origin === 'inside') - Number(b[0]?.origin === 'inside'));
  return lists.reduce((kept, ranges) => intersect(kept, ranges, file, budget));
}

/** A lone metavariable matches every expression, so it is worth seeing first whether anything else matches. */
function isCostly(formula: Formula): boolean {
  return formula.op === 'pattern' && /^\s*\$\w+\s*$/.test(formula.source);
}

function findAll(formula: AllFormula, search: Search): Range[] {
  const { file, budget } = search;
  let ranges = intersectPositives(formula, search);
  // Conditions that bind nothing go before the negatives, which cost more and are often not needed then.
  const filters = formula.conditions.filter(
    (each, position, all) => isPlainFilter(each) && all.slice(0, position).every(isPlainFilter),
  );
  for (const filter of filters) ranges = ranges.flatMap((range) => applyCondition(filter, range, search));
  for (const negative of formula.negatives)
    if (ranges.length > 0) ranges = subtract(ranges, rangesOf(negative, search), file, budget);
  for (const condition of formula.conditions.slice(filters.length))
    ranges = ranges.flatMap((range) => applyCondition(condition, range, search));
  for (const names of formula.focus)
    ranges = ranges.flatMap((range) => names.flatMap((name) => focusOn(range, range.bindings.get(name))));
  return tidied(ranges, budget);
}

function isPlainFilter(condition: Condition): boolean {
  return condition.op === 'regex' ? !hasNamedGroups(condition.regex) : condition.op !== 'pattern';
}

function evaluate(formula: Formula, search: Search): Range[] {
  if (formula.op === 'pattern') return findPattern(formula, search.file, search.budget, search.within);
  if (formula.op === 'regex') return findRegex(formula.regex, search);
  if (formula.op === 'all') return findAll(formula, search);
  if (formula.op === 'inside')
    return rangesOf(formula.formula, search).map((range) => ({ ...range, origin: 'inside' }));
  return tidied(
    formula.formulas.flatMap((each) => rangesOf(each, search)),
    search.budget,
  );
}

/** Each operator has its own budget on a file, so a result never depends on what was matched there before. */
function rangesInFile(formula: Formula, file: SourceFile): Range[] {
  let memo = memos.get(file);
  if (!memo) memos.set(file, (memo = { vocabulary: vocabularyOf(file.text), ranges: new Map() }));
  if (!allows(formula, memo.vocabulary)) return NO_RANGES;
  let ranges = memo.ranges.get(formula);
  if (!ranges) memo.ranges.set(formula, (ranges = evaluate(formula, { file, budget: newBudget() })));
  return ranges;
}

function rangesOf(formula: Formula, search: Search): Range[] {
  return search.within ? evaluate(formula, search) : rangesInFile(formula, search.file);
}

/** In order of position; do not change the list, which is remembered for each file. Throws `OutOfSteps`. */
export function matchFormula(formula: Formula, file: SourceFile): Match[] {
  return rangesInFile(formula, file);
}
