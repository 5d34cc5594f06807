import type { Match } from '../match/match.js';
import type { Requirement } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';

/** A set of rules, one bit each. */
export type Mask = bigint;

/** A value's way so far, latest step first. */
export interface Trace {
  file: SourceFile;
  node: Node;
  previous: Trace | undefined;
  length: number;
}

/** One source's mark on a value. A sanitizer takes its own rule out of `rules`. */
export interface Taint {
  label: string;
  rules: Mask;
  source: Match;
  trace: Trace;
}

export type Taints = readonly Taint[];
export const NO_TAINTS: Taints = [];

/** Past this, steps that only copy a value are left out of its trace. */
const MAX_TRACE = 40;

export function rulesOf(taints: Taints): Mask {
  let rules = 0n;
  for (const taint of taints) rules |= taint.rules;
  return rules;
}

/** Keeps one taint for each label and rule, so sets stay small and loops settle. Gives `known` if nothing is new. */
export function unite(known: Taints, added: Taints): Taints {
  if (added.length === 0 || known === added) return known;
  if (known.length === 0) return added;
  let united = known;
  for (const taint of added) {
    let rules = taint.rules;
    for (const other of united) if (other.label === taint.label) rules &= ~other.rules;
    if (rules !== 0n) united = [...united, rules === taint.rules ? taint : { ...taint, rules }];
  }
  return united;
}

export function without(taints: Taints, cleared: Mask): Taints {
  if ((rulesOf(taints) & cleared) === 0n) return taints;
  return taints
    .map((taint) => ({ ...taint, rules: taint.rules & ~cleared }))
    .filter((taint) => taint.rules !== 0n);
}

export function only(taints: Taints, kept: Mask): Taints {
  return without(taints, ~kept);
}

export function extend(trace: Trace | undefined, file: SourceFile, node: Node): Trace {
  return { file, node, previous: trace, length: (trace?.length ?? 0) + 1 };
}

export function withStep(taint: Taint, file: SourceFile, node: Node): Taint {
  if (taint.trace.node === node || taint.trace.length >= MAX_TRACE) return taint;
  return { ...taint, trace: extend(taint.trace, file, node) };
}

/** From the source on. */
export function stepsOf(trace: Trace): Trace[] {
  const steps: Trace[] = [];
  for (let step: Trace | undefined = trace; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

/** Those of the rules for which the taints carry the labels that are required. */
export function meeting(requirement: Requirement, taints: Taints, rules: Mask): Mask {
  switch (requirement.op) {
    case 'label':
      return rules & rulesOf(taints.filter((taint) => taint.label === requirement.label));
    case 'not':
      return rules & ~meeting(requirement.operand, taints, rules);
    case 'and':
      return requirement.operands.reduce((met, operand) => meeting(operand, taints, met), rules);
    case 'or':
      return requirement.operands.reduce((met, operand) => met | meeting(operand, taints, rules), 0n);
  }
}
