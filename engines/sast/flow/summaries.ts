import { codeOf, type Node, part } from '../syntax/node.js';
import { bindParameters, parametersOf } from './arguments.js';
import { bindSelf, runStatements, runUncalled } from './bodies.js';
import { fork, store } from './environment.js';
import { truthOf } from './folding.js';
import { newFrame, SELF } from './frames.js';
import { assume } from './guards.js';
import type { Definition } from './modules/definition.js';
import type { Exit, Frame, Outcome, Run, Summary, Value, Variable } from './state.js';
import { type Mask, rulesOf, type Taint } from './taint.js';
import { detached, isTainted, join, UNKNOWN } from './value.js';
import { slotOf } from './variables.js';

/** The variable that holds the block of a Ruby method. */
export const BLOCK = '&block';

/** C#'s `out` and `ref`, and pointers to a string, which has no identity while it is constant. */
const BY_REFERENCE = /^(?:out|ref) \w|^\w+ \*string$|: &mut String$/;

/** All that a function is given. */
export interface Inputs {
  self: Value | undefined;
  values: (Value | undefined)[];
  block: Value | undefined;
  globals: Map<Variable, Value>;
  taints: Taint[];
}

interface Watched {
  variable: Variable;
  bound: Value;
  isByReference: boolean;
}

/** Whether an exit answers yes or no. In Go a last result that is an error counts as yes, as it is not nil. */
function answerOf(frame: Frame, { value, node }: Exit): { signal: Value; truth: boolean | undefined } {
  const { file } = frame;
  const isGoTuple = file.language === 'go' && node?.kind === 'array' && node.text === 'tuple';
  const signal = (isGoTuple ? value.items?.at(-1) : value) ?? value;
  const last = isGoTuple ? node.children.at(-1) : node;
  const code = last ? file.text.slice(last.start, Math.min(last.end, last.start + 24)) : 'None';
  if (/^(?:Err\(|None$)/.test(code)) return { signal, truth: false };
  if (/^(?:Ok\(|Some\(|errors\.|fmt\.Errorf|Err[A-Z])/.test(code)) return { signal, truth: true };
  return { signal, truth: truthOf(signal.constant, file.language) };
}

/** The rules for which a parameter is harmless at every exit that may give this answer. */
function checkedWhen(frame: Frame, { variable, bound }: Watched, wanted: boolean): Mask {
  const { activation } = frame;
  let checked = rulesOf(bound.taints);
  for (const exit of frame.exits) {
    const { signal, truth } = answerOf(frame, exit);
    if (truth === !wanted || checked === 0n) continue;
    activation.environment = fork(exit.environment);
    assume(frame, signal, wanted);
    const value = activation.environment.values.get(variable);
    checked &= value?.identity === bound.identity ? ~rulesOf(value.taints) : 0n;
  }
  return checked;
}

function watch(frame: Frame, parameter: Node): Watched | undefined {
  const { file, activation } = frame;
  if (part(parameter, 0).kind !== 'name') return undefined;
  const { variable } = slotOf(file, part(parameter, 0));
  const bound = activation.environment.values.get(variable);
  const isByReference = BY_REFERENCE.test(codeOf(file, parameter));
  return bound && { variable, bound, isByReference };
}

function changeOf(frame: Frame, { variable, bound, isByReference }: Watched): Value | undefined {
  const value = frame.activation.environment.values.get(variable);
  const isSameObject = value?.identity === bound.identity && bound.identity !== 0;
  if (!value || !(isSameObject || isByReference)) return undefined;
  return join(bound, value) === bound && join(value, bound) === value ? undefined : detached(value);
}

function outcomesOf(frame: Frame, parameters: (Watched | undefined)[]): (Outcome | undefined)[] {
  const end = frame.activation.environment;
  const changes = parameters.map((each) => each && changeOf(frame, each));
  const outcomes = parameters.map((each, at) => {
    const when = (answer: boolean): Mask =>
      each && isTainted(each.bound) ? checkedWhen(frame, each, answer) : 0n;
    return each && { value: changes[at], checked: { whenTrue: when(true), whenFalse: when(false) } };
  });
  frame.activation.environment = end;
  return outcomes;
}

export function openCall(run: Run, { file, node }: Definition, inputs: Inputs, isCallKnown: boolean): Frame {
  const frame = newFrame(run, file, node);
  const { environment, globals } = frame.activation;
  for (const [variable, value] of inputs.globals) {
    store(run, environment, variable, value);
    globals.add(variable);
  }
  if (inputs.block) store(run, environment, BLOCK, inputs.block);
  if (inputs.self) bindSelf(frame, inputs.self);
  bindParameters(frame, inputs.values, isCallKnown);
  return frame;
}

/** Runs a function on the inputs, and records all that its caller can see of that. */
export function summarize(run: Run, definition: Definition, inputs: Inputs): Summary {
  const frame = openCall(run, definition, inputs, true);
  const { activation } = frame;
  const parameters = parametersOf(definition).map((parameter) => watch(frame, parameter));
  const bound = activation.environment.values.get(SELF);
  const result = runStatements(frame);
  const summary = {
    inputs: inputs.taints,
    result: detached(result),
    thrown: frame.thrown,
    returns: frame.exits.length > 0,
    returnsSelf: !!bound && result.identity === bound.identity,
    self: bound && changeOf(frame, { variable: SELF, bound, isByReference: false }),
    outcomes: outcomesOf(frame, parameters),
    globals: new Map(
      [...activation.globals].map((each) => [
        each,
        detached(activation.environment.values.get(each) ?? UNKNOWN),
      ]),
    ),
  };
  run.stack.push(definition);
  runUncalled(frame);
  run.stack.pop();
  return summary;
}
