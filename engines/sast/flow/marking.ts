import type { Node } from '../syntax/node.js';
import { resolveDoubts } from './doubts.js';
import { reachSink } from './flows.js';
import { vet } from './guards.js';
import { completeMarks, type Mark, type SourceMark } from './marks.js';
import { vetOrigins } from './origins.js';
import { mutatePlace } from './places.js';
import type { Frame, Value } from './state.js';
import { extend, meeting, NO_TAINTS, only, rulesOf, type Taints, unite, without, withStep } from './taint.js';
import { altered, cleaned, isTainted, withParts, withTaints } from './value.js';

const LITERALS = new Set(['string', 'number', 'boolean', 'null']);

/** Taints a value and all that is in it, except what has passed a check. */
function taintThroughout(value: Value, taints: Taints): Value {
  const unchecked = without(taints, value.vetted);
  if (unchecked.length === 0) return value;
  return withTaints(
    withParts(value, (part) => taintThroughout(part, unchecked)),
    unchecked,
  );
}

function applySource(frame: Frame, node: Node, value: Value, { source, match, isWhole }: SourceMark): Value {
  const rules = source.requires ? meeting(source.requires, value.taints, source.rules) : source.rules;
  if (rules === 0n) return value;
  const origin = match.node.kind === 'list' ? node : match.node;
  const earlier = source.requires && value.taints.find((taint) => (taint.rules & rules) !== 0n);
  const taints = [
    { label: source.label, rules, source: match, trace: extend(earlier?.trace, frame.file, origin) },
  ];
  if (source.bySideEffect && isWhole)
    mutatePlace(frame, node, (old) => taintThroughout(altered(old, { vetted: 0n }), taints));
  if (source.bySideEffect === 'only') return value;
  const result = taintThroughout(value, taints);
  return LITERALS.has(node.kind) ? altered(result, { constant: value.constant }) : result;
}

/** The value of a node, with the taint of the sources that match it and of propagators that lead to it. */
export function withSources(frame: Frame, node: Node, value: Value): Value {
  const { relayed } = frame.activation;
  let result = relayed.size > 0 ? withTaints(value, relayed.get(node) ?? NO_TAINTS) : value;
  if (frame.marks.aboveSources.size === 0) return result;
  for (const source of frame.marks.byNode.get(node)?.sources ?? [])
    result = applySource(frame, node, result, source);
  return result;
}

function sendRelays(frame: Frame, mark: Mark, value: Value): void {
  const { activation, file } = frame;
  for (const relay of mark.relays) {
    const { propagator, bit, to, within } = relay;
    const own = only(value.taints, bit);
    if (own.length === 0 || (propagator.requires && meeting(propagator.requires, own, bit) === 0n)) continue;
    const taints = own.map((taint) => ({
      ...withStep(taint, file, to),
      label: propagator.label ?? taint.label,
    }));
    activation.relayed.set(to, unite(activation.relayed.get(to) ?? NO_TAINTS, taints));
    if (!propagator.bySideEffect) continue;
    if (within.kind === 'call') activation.sideEffects.push({ relay, taints });
    else mutatePlace(frame, to, (old) => taintThroughout(old, taints));
  }
}

/** Carries out the side effects of the propagators that match a call. */
export function finishRelays(frame: Frame, call: Node): void {
  const { activation } = frame;
  const due = activation.sideEffects.filter(({ relay }) => relay.within === call);
  activation.sideEffects = activation.sideEffects.filter((effect) => !due.includes(effect));
  for (const { relay, taints } of due)
    mutatePlace(frame, relay.to, (old) => taintThroughout(altered(old, { vetted: 0n }), taints));
}

/** Applies what the rules say about a node to its value: sources, then sanitizers, propagators and sinks. */
export function applyMarks(frame: Frame, node: Node, evaluated: Value): Value {
  const { run, file, marks } = frame;
  let value = withSources(frame, node, evaluated);
  const isTaintedHere = isTainted(value);
  if (!isTaintedHere && (!value.doubts || file !== run.unit)) return value;
  if (isTaintedHere && marks.completed !== run.set.all)
    completeMarks(marks, run.set, file, rulesOf(value.taints));
  const mark = marks.byNode.get(node);
  if (!mark) return value;
  const checked = mark.cleansBySideEffect & rulesOf(value.taints);
  if (checked !== 0n) {
    vet(frame, node, checked);
    vetOrigins(frame, value.taints, checked);
    frame.activation.sanitized.push({ place: node, seen: value.taints, rules: checked });
  }
  value = cleaned(value, mark.cleans);
  sendRelays(frame, mark, value);
  for (const sink of mark.sinks) reachSink(frame, sink, value.taints);
  if (value.doubts && file === run.unit) {
    const open = mark.sinks.filter(({ rule, match }) => !run.flows.get(rule)?.has(match.node));
    const rules = open.reduce((mask, { bit }) => mask | bit, 0n) & ~mark.cleans;
    // A value that comes straight from another file is always looked at.
    if (value.pending) resolveDoubts(run, [value.pending], rules, 'none');
    resolveDoubts(run, value.doubts, rules, 'weak');
  }
  return value;
}
