import type { Match } from '../match/match.js';
import type { Requirement } from '../rule.js';
import { codeOf } from '../syntax/node.js';
import type { SinkMark } from './marks.js';
import type { Flow, Frame, Step } from './state.js';
import { meeting, stepsOf, type Taint, type Taints } from './taint.js';

/** A longer path keeps its two ends. */
const MAX_STEPS = 50;

function labelsWanted(requirement: Requirement): string[] {
  if (requirement.op === 'label') return [requirement.label];
  return requirement.op === 'not' ? [] : requirement.operands.flatMap(labelsWanted);
}

function agreesOnMetavariables(frame: Frame, taint: Taint, sink: Match): boolean {
  const origin = stepsOf(taint.trace)[0]?.file ?? frame.file;
  return [...taint.source.bindings].every(([name, node]) => {
    const other = sink.bindings.get(name);
    return !other || codeOf(frame.file, other) === codeOf(origin, node);
  });
}

function stepsTo(frame: Frame, taint: Taint, sink: Match): Step[] {
  const [source, ...between] = stepsOf(taint.trace).map(({ file, node }): Step => ({
    kind: 'step',
    file,
    node,
  }));
  const distinct = between.filter(
    ({ node }, at) => node !== (between[at - 1] ?? source)?.node && node !== sink.node,
  );
  if (distinct.length > MAX_STEPS) distinct.splice(MAX_STEPS / 2, distinct.length - MAX_STEPS);
  const first: Step[] = source ? [{ ...source, kind: 'source' }] : [];
  return [...first, ...distinct, { kind: 'sink', file: frame.file, node: sink.node }];
}

/** Records a flow if the taints are what the sink asks for. The first path to a sink stands for all. */
export function reachSink(frame: Frame, { rule, bit, sink, match }: SinkMark, arriving: Taints): void {
  const { flows } = frame.run;
  if (flows.get(rule)?.has(match.node)) return;
  const mustAgree = rule.taint.options.unifyMetavariables;
  const taints = arriving.filter(
    (taint) => (taint.rules & bit) !== 0n && (!mustAgree || agreesOnMetavariables(frame, taint, match)),
  );
  const wanted = labelsWanted(sink.requires);
  const taint = taints.find(({ label }) => wanted.includes(label)) ?? taints[0];
  if (!taint || meeting(sink.requires, taints, bit) === 0n) return;
  const steps = stepsTo(frame, taint, match);
  const flow: Flow = { rule, sink: { file: frame.file, match }, steps, bindings: taint.source.bindings };
  flows.set(rule, (flows.get(rule) ?? new Map()).set(match.node, flow));
}
