import type { Node, SourceFile } from '../syntax/node.js';
import { isSameCode } from './bindings.js';
import { nodeInTree } from './file-index.js';
import type { Bindings, Match } from './match.js';
import { type Budget, spend } from './matching.js';

export interface Span {
  start: number;
  end: number;
}

/** A match, with where it came from: that decides how it combines with others. */
export interface Range extends Match {
  origin: 'pattern' | 'inside' | 'regex';
}

export function isWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function agree(a: Bindings, b: Bindings, file: SourceFile): boolean {
  for (const [name, node] of a) {
    const other = b.get(name);
    if (other && !isSameCode(node, other, file)) return false;
  }
  return true;
}

export function withBindings(range: Range, more: Bindings): Range {
  return more.size === 0 ? range : { ...range, bindings: new Map([...more, ...range.bindings]) };
}

function byStart(ranges: Range[]): Range[] {
  return ranges.toSorted((a, b) => a.start - b.start);
}

/** Calls back for each pair whose first lies within its second, in one sweep over both lists. */
function sweep(
  inners: Range[],
  outers: Range[],
  budget: Budget,
  meet: (inner: Range, outer: Range) => void,
): void {
  const waiting = byStart(outers).reverse();
  let open: Range[] = [];
  for (const inner of byStart(inners)) {
    for (let next = waiting.at(-1); next && next.start <= inner.start; next = waiting.at(-1)) {
      open.push(next);
      waiting.pop();
    }
    spend(budget, open.length);
    if (open.some(({ end }) => end < inner.start)) open = open.filter(({ end }) => end >= inner.start);
    for (const outer of open) if (inner.end <= outer.end) meet(inner, outer);
  }
}

function isSameMatch(a: Range, b: Range): boolean {
  if (a.origin !== b.origin || a.bindings.size !== b.bindings.size) return false;
  for (const [name, node] of a.bindings) {
    const other = b.bindings.get(name);
    if (
      other?.start !== node.start ||
      other.end !== node.end ||
      other.kind !== node.kind ||
      other.text !== node.text
    )
      return false;
  }
  return true;
}

/** In order of position, without repeats. */
export function tidied(ranges: Range[], budget: Budget): Range[] {
  if (ranges.length < 2) return ranges;
  const kept: Range[] = [];
  let sameSpan: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (sameSpan[0]?.start !== range.start || sameSpan[0].end !== range.end) sameSpan = [];
    spend(budget, sameSpan.length);
    if (sameSpan.some((other) => isSameMatch(range, other))) continue;
    sameSpan.push(range);
    kept.push(range);
  }
  return kept;
}

/** The ranges of either list that lie within one of the other. A `pattern-inside` never lies within a `pattern`. */
export function intersect(a: Range[], b: Range[], file: SourceFile, budget: Budget): Range[] {
  const kept: Range[] = [];
  function meet(inner: Range, outer: Range): void {
    if (inner.origin === 'inside' && outer.origin !== 'inside') return;
    if (!agree(inner.bindings, outer.bindings, file)) return;
    spend(budget, 10);
    kept.push(withBindings(inner, outer.bindings));
  }
  sweep(a, b, budget, meet);
  sweep(b, a, budget, meet);
  return tidied(kept, budget);
}

/** `pattern-not` removes equal ranges, `pattern-not-inside` those within, `pattern-not-regex` also those around. */
export function subtract(ranges: Range[], negatives: Range[], file: SourceFile, budget: Budget): Range[] {
  if (negatives.length === 0) return ranges;
  const removed = new Set<Range>();
  sweep(ranges, negatives, budget, (range, negative) => {
    if (negative.origin === 'pattern' && !isWithin(negative, range)) return;
    if (agree(range.bindings, negative.bindings, file)) removed.add(range);
  });
  const regexes = negatives.filter(({ origin }) => origin === 'regex');
  if (regexes.length > 0) sweep(regexes, ranges, budget, (_negative, range) => removed.add(range));
  return ranges.filter((range) => !removed.has(range));
}

export function focusOn(range: Range, bound: Node | undefined): Range[] {
  if (!bound || bound.start === bound.end) return [];
  if (!isWithin(bound, range)) return isWithin(range, bound) ? [range] : [];
  return [{ ...range, node: nodeInTree(bound), start: bound.start, end: bound.end }];
}

export function smallestAround(root: Node, span: Span, budget: Budget): Node {
  let node = root;
  for (let inner: Node | undefined = root; inner;) {
    node = inner;
    spend(budget, 1 + (node.children.length >> 5));
    inner = node.children.find((child) => child.kind !== 'empty' && isWithin(span, child));
  }
  return node;
}

/** Where a formula is evaluated: a whole file, or the code that a `metavariable-pattern` names. */
export interface Search {
  file: SourceFile;
  budget: Budget;
  within?: Node;
}
