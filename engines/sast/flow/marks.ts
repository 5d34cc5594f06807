import { matchFormula } from '../match/formula.js';
import type { Match } from '../match/match.js';
import type { Formula, TaintPropagator, TaintRule, TaintSink } from '../rule.js';
import { type Node, part, type SourceFile } from '../syntax/node.js';
import type { RuleSet, SharedSource } from './rule-set.js';
import type { Mask } from './taint.js';

export interface SourceMark {
  source: SharedSource;
  match: Match;
  /** False for code that only stands within the match. */
  isWhole: boolean;
}

export interface SinkMark {
  rule: TaintRule;
  bit: Mask;
  sink: TaintSink;
  match: Match;
}

export interface Relay {
  propagator: TaintPropagator;
  bit: Mask;
  to: Node;
  /** The matched code. The side effect follows it, so that its own work does not undo it. */
  within: Node;
}

/** What the rules say about one node. */
export interface Mark {
  sources: SourceMark[];
  sinks: SinkMark[];
  cleans: Mask;
  cleansBySideEffect: Mask;
  relays: Relay[];
}

export interface Marks {
  byNode: Map<Node, Mark>;
  /** Every node that is a source or has one below it. */
  aboveSources: Set<Node>;
  aboveSinks: Set<Node>;
  /** Rules whose sinks, sanitizers and propagators have been matched. */
  completed: Mask;
}

const LITERALS = new Set(['string', 'number', 'boolean', 'null', 'regex', 'empty']);
const marked = new WeakMap<SourceFile, WeakMap<RuleSet, Marks>>();

function markOf(marks: Marks, node: Node): Mark {
  let mark = marks.byNode.get(node);
  if (!mark) {
    mark = { sources: [], sinks: [], cleans: 0n, cleansBySideEffect: 0n, relays: [] };
    marks.byNode.set(node, mark);
  }
  return mark;
}

function addAncestors(set: Set<Node>, node: Node): void {
  for (let above: Node | undefined = node; above && !set.has(above); above = above.parent) set.add(above);
}

function nodesOf(node: Node): Node[] {
  return node.kind === 'list' ? node.children : [node];
}

function nodesWithin(node: Node): Node[] {
  const nodes = [...node.children];
  for (const each of nodes) for (const child of each.children) nodes.push(child);
  return nodes;
}

/** Where taint has to arrive for a sink to fire: a call written out as the sink takes it in any argument. */
function inletsOf(match: Match): Node[] {
  const { node } = match;
  const isFocused = [...match.bindings.values()].includes(node);
  const target = node.kind === 'assign' ? part(node, 0) : node;
  if (!isFocused && target.kind === 'index') return [part(target, 1), node];
  if (isFocused || (node.kind !== 'call' && node.kind !== 'new')) return nodesOf(node);
  const callee = part(node, 0);
  const receiver = node.kind === 'call' && callee.kind === 'member' ? [part(callee, 0)] : [];
  return [...part(node, 1).children, ...receiver, node];
}

/** Of matches that are operands of one another, the outermost. */
function outermost(matches: Match[]): Match[] {
  if (matches.length < 2) return matches;
  const nodes = new Set(matches.map((match) => match.node));
  return matches.filter((match) => {
    const { parent } = match.node;
    if (!parent || ![...match.bindings.values()].includes(match.node)) return true;
    const outer = parent.kind === 'list' ? parent.parent : parent;
    return !outer || !nodes.has(outer);
  });
}

function markSources(marks: Marks, set: RuleSet, file: SourceFile): void {
  for (const source of set.sources) {
    const seen = new Set<Node>();
    const add = (node: Node, match: Match, isWhole: boolean): void => {
      if (seen.has(node) && !isWhole) return;
      seen.add(node);
      markOf(marks, node).sources.push({ source, match, isWhole });
    };
    for (const match of matchFormula(source.formula, file)) {
      for (const node of nodesOf(match.node)) {
        const isCovered = seen.has(node);
        add(node, match, true);
        addAncestors(marks.aboveSources, node);
        if (source.exact || source.bySideEffect === 'only' || isCovered) continue;
        for (const inner of nodesWithin(node)) if (!LITERALS.has(inner.kind)) add(inner, match, false);
      }
    }
  }
}

function markSinks(marks: Marks, file: SourceFile, rule: TaintRule, bit: Mask): void {
  if (!rule.appliesTo(file.path)) return;
  for (const sink of rule.taint.sinks) {
    for (const match of outermost(matchFormula(sink.formula, file))) {
      const inlets = sink.exact ? inletsOf(match) : [...nodesOf(match.node), ...nodesWithin(match.node)];
      for (const node of inlets) {
        markOf(marks, node).sinks.push({ rule, bit, sink, match });
        addAncestors(marks.aboveSinks, node);
      }
    }
  }
}

function markSanitizers(marks: Marks, file: SourceFile, rule: TaintRule, bit: Mask): void {
  const { sources, sinks, sanitizers } = rule.taint;
  for (const sanitizer of sanitizers) {
    const rivals = sanitizer.notConflicting ? [...sources, ...sinks] : [];
    const taken = new Set(rivals.flatMap((each) => matchFormula(each.formula, file)).map(({ node }) => node));
    const covered = new Set<Node>();
    for (const match of matchFormula(sanitizer.formula, file)) {
      if (taken.has(match.node)) continue;
      for (const node of nodesOf(match.node)) {
        const mark = markOf(marks, node);
        mark.cleans |= bit;
        if (sanitizer.bySideEffect) mark.cleansBySideEffect |= bit;
        // A field must still be tainted when it is read, or there is nothing to make harmless.
        const isPlace = sanitizer.bySideEffect && (node.kind === 'member' || node.kind === 'index');
        if (isPlace || sanitizer.exact || sanitizer.notConflicting || covered.has(node)) continue;
        for (const inner of nodesWithin(node)) {
          covered.add(inner);
          markOf(marks, inner).cleans |= bit;
        }
      }
    }
  }
}

function markPropagators(marks: Marks, file: SourceFile, rule: TaintRule, bit: Mask): void {
  for (const propagator of rule.taint.propagators) {
    for (const match of matchFormula(propagator.formula, file)) {
      const from = match.bindings.get(propagator.from);
      const to = match.bindings.get(propagator.to);
      if (!from || !to) continue;
      const relays = nodesOf(to).map((each) => ({ propagator, bit, to: each, within: match.node }));
      for (const node of nodesOf(from)) markOf(marks, node).relays.push(...relays);
    }
  }
}

/** A file's sources. The rest is added by `completeMarks`, when taint of a rule turns up. */
export function marksOf(set: RuleSet, file: SourceFile): Marks {
  const bySet = marked.get(file) ?? new WeakMap<RuleSet, Marks>();
  marked.set(file, bySet);
  let marks = bySet.get(set);
  if (!marks) {
    marks = { byNode: new Map(), aboveSources: new Set(), aboveSinks: new Set(), completed: 0n };
    markSources(marks, set, file);
    bySet.set(set, marks);
  }
  return marks;
}

export function completeMarks(marks: Marks, set: RuleSet, file: SourceFile, wanted: Mask): void {
  if ((wanted & ~marks.completed) === 0n) return;
  for (const { rule, bit } of set.rules) {
    if ((bit & wanted & ~marks.completed) === 0n) continue;
    const { sinks, sanitizers, propagators } = rule.taint;
    // Matching can run out of steps, and must do so before any mark is made.
    const parts: { formula: Formula }[] = [...sinks, ...sanitizers, ...propagators];
    for (const { formula } of parts) matchFormula(formula, file);
    markSinks(marks, file, rule, bit);
    markSanitizers(marks, file, rule, bit);
    markPropagators(marks, file, rule, bit);
    marks.completed |= bit;
  }
}
