import type { Node } from '../syntax/node.js';
import { matchArguments, type Passed } from './arguments.js';
import { isTooDeep, runClosure } from './bodies.js';
import { shuffled } from './containers.js';
import { leave, mayThrow } from './control.js';
import { resolveDoubts } from './doubts.js';
import { store } from './environment.js';
import { spend } from './frames.js';
import { proofOf, proving } from './guards.js';
import { distanceTo, isBeyondHorizon } from './horizon.js';
import { marksOf } from './marks.js';
import type { Definition } from './modules/definition.js';
import { vetOrigins } from './origins.js';
import { mutatePlace } from './places.js';
import { numberOf, signatureOf } from './signature.js';
import type { Call, Frame, Proof, Referent, Summary, Value } from './state.js';
import { type Inputs, summarize } from './summaries.js';
import { isShort } from './suspicion.js';
import { extend, rulesOf, type Taint, type Trace } from './taint.js';
import {
  altered,
  derived,
  detached,
  isTainted,
  mapTaints,
  reshaped,
  uniteDoubts,
  UNKNOWN,
  withParts,
} from './value.js';

/** Calls that are given no taint are followed this deep, for the sake of constants and of sources within. */
const MAX_IDLE_DEPTH = 4;

/** Past this many kinds of argument to one function, their constants are forgotten. */
const MAX_CONTEXTS = 16;
const MAX_DISTANT_CONTEXTS = 6;
const MAX_IDLE_CONTEXTS = 3;

function isWorthIdleCall({ run }: Frame, { file, node }: Definition): boolean {
  const mayBearSource = marksOf(run.set, file).aboveSources.size > 0 || run.set.defaults !== run.set.all;
  if (mayBearSource) return run.idleCalls < MAX_IDLE_DEPTH;
  return run.idleCalls < MAX_IDLE_DEPTH / 2 && isShort(node);
}

function blurred(value: Value): Value {
  if (!isTainted(value)) return value.type ? altered(UNKNOWN, { type: value.type }) : UNKNOWN;
  const fields =
    value.fields &&
    new Map([...value.fields].filter(([, field]) => value.own.length > 0 || isTainted(field)));
  return altered(withParts(shuffled(reshaped(value, { fields })), blurred), {
    constant: undefined,
    text: undefined,
  });
}

function gatherInputs(
  frame: Frame,
  call: Call,
  self: Value | undefined,
  passed: (Passed | undefined)[],
  isBlurred: boolean,
): Inputs {
  const { environment, globals } = frame.activation;
  const taints: Taint[] = [];
  const entering = (value: Value): Value =>
    mapTaints(detached(isBlurred ? blurred(value) : value), (taint) => {
      const entered = { ...taint, trace: extend(taint.trace, frame.file, call.node) };
      taints.push(entered);
      return entered;
    });
  const last = call.args.at(-1);
  return {
    self: self && entering(self),
    values: passed.map((each) => each && entering(each.value)),
    block: frame.file.language === 'ruby' && last?.node.kind === 'function' ? last.value : undefined,
    globals: new Map(
      [...globals].map((variable) => [variable, entering(environment.values.get(variable) ?? UNKNOWN)]),
    ),
    taints,
  };
}

function keyOf({ self, values, block, globals }: Inputs): string {
  const outer = [...globals].map(([variable, value]) => {
    return `${typeof variable === 'string' ? variable : numberOf(variable)}${signatureOf(value)}`;
  });
  return [...[self, block, ...values].map(signatureOf), ...outer].join('|');
}

/** A summary was made for an earlier call. This moves the paths through it onto those of the present one. */
function rebaser(summary: Summary, inputs: Inputs): (value: Value) => Value {
  if (summary.inputs === inputs.taints || summary.inputs.length === 0) return (value) => value;
  const present = new Map(summary.inputs.map((taint, at) => [taint.trace, inputs.taints[at]]));
  const rebase = (taint: Taint): Taint => {
    const inner: Trace[] = [];
    for (let step: Trace | undefined = taint.trace; step; step = step.previous) {
      const input = present.get(step);
      if (!input) inner.push(step);
      else {
        const trace = inner.reduceRight((before, { file, node }) => extend(before, file, node), input.trace);
        return { ...taint, source: input.source, trace };
      }
    }
    return taint;
  };
  return (value) => mapTaints(value, rebase);
}

/** A function that says whether its argument is acceptable makes its result a check on that argument. */
function withChecks(frame: Frame, result: Value, summary: Summary, passed: (Passed | undefined)[]): Value {
  const when = (answer: 'whenTrue' | 'whenFalse'): Proof[] =>
    passed.flatMap((each, at) => {
      const rules = summary.outcomes[at]?.checked[answer] ?? 0n;
      return each?.node && !summary.outcomes[at]?.value
        ? proofOf({ value: each.value, node: each.node }, rules)
        : [];
    });
  const last = frame.file.language === 'go' ? result.items?.at(-1) : undefined;
  const proven = proving(last ?? result, when('whenTrue'), when('whenFalse'));
  return last && result.items ? reshaped(result, { items: result.items.with(-1, proven) }) : proven;
}

function applySummary(
  frame: Frame,
  call: Call,
  summary: Summary,
  inputs: Inputs,
  passed: (Passed | undefined)[],
): Value {
  const { run, activation } = frame;
  const rebased = rebaser(summary, inputs);
  const writeBack = (node: Node | undefined, value: Value | undefined): void => {
    if (node && value) mutatePlace(frame, node, () => rebased(value));
  };
  if (summary.thrown) mayThrow(frame, rebased(summary.thrown));
  if (!summary.returns) leave(frame);
  writeBack(call.receiver?.node, summary.self);
  for (const [at, each] of passed.entries()) {
    const after = summary.outcomes[at]?.value;
    if (!each || !after) continue;
    writeBack(each.node, after);
    if (each.value.depth === 0)
      vetOrigins(frame, each.value.taints, rulesOf(each.value.taints) & ~rulesOf(after.taints));
  }
  for (const [variable, value] of summary.globals) {
    store(run, activation.environment, variable, rebased(value));
    activation.globals.add(variable);
  }
  const result = withChecks(frame, rebased(summary.result), summary, passed);
  if (result.isLiteral) return result;
  return altered(result, {
    doubts: uniteDoubts(result.doubts, derived(call.args.map(({ value }) => value)).doubts),
  });
}

export interface Invoked {
  result: Value;
  /** The receiver as the call leaves it. */
  self: Value | undefined;
}

/** Calls a function of the repository. Undefined when it is not followed. */
export function invoke(
  frame: Frame,
  definition: Definition,
  { self, home }: Omit<Referent, 'definition'>,
  call: Call,
): Invoked | undefined {
  const { run } = frame;
  const { file, node } = definition;
  const passed = matchArguments(definition, call.args);
  const marks = marksOf(run.set, file);
  if (file === run.unit && marks.aboveSinks.has(node) && !home)
    resolveDoubts(run, derived(call.args.map(({ value }) => value)).doubts ?? [], run.set.all, 'weak');
  if (home) {
    const result = runClosure(frame, definition, home, {
      values: passed.map((each) => each?.value),
      self,
      isCertain: true,
    });
    return result && { result, self };
  }
  const distance = distanceTo(run, definition);
  if (isBeyondHorizon(distance, definition)) {
    // What so distant a function returns is a guess, and our own rules report no guesses.
    return {
      result: derived([self ?? UNKNOWN, ...call.args.map(({ value }) => value)], run.set.defaults),
      self,
    };
  }
  const known = run.summaries.get(node) ?? new Map<string, Summary>();
  run.summaries.set(node, known);
  const isBusy = isTainted(self ?? UNKNOWN) || call.args.some(({ value }) => isTainted(value));
  const contexts = file === run.unit ? MAX_CONTEXTS : MAX_DISTANT_CONTEXTS;
  let inputs = gatherInputs(frame, call, self, passed, false);
  let key = distance + keyOf(inputs);
  if (!known.has(key) && known.size >= (isBusy ? contexts : MAX_IDLE_CONTEXTS)) {
    inputs = gatherInputs(frame, call, self, passed, true);
    key = distance + keyOf(inputs);
  }
  spend(run, key.length >> 5);
  let summary = known.get(key);
  if (!summary) {
    const isIdle =
      inputs.taints.length === 0 && !marks.aboveSources.has(node) && !run.followed.has(call.node);
    if (isTooDeep(frame, node, inputs.taints.length > 0) || (isIdle && !isWorthIdleCall(frame, definition)))
      return undefined;
    run.idleCalls += Number(isIdle);
    summary = summarize(run, definition, inputs);
    run.idleCalls -= Number(isIdle);
    known.set(key, summary);
  }
  const result = applySummary(frame, call, summary, inputs, passed);
  return {
    result: summary.returnsSelf ? altered(result, { identity: self?.identity ?? 0 }) : result,
    self: summary.self ? rebaser(summary, inputs)(summary.self) : self,
  };
}
