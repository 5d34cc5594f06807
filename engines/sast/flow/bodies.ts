import { codeOf, type Node, part } from '../syntax/node.js';
import { bindParameters } from './arguments.js';
import { stepped } from './binding.js';
import { selfOf } from './classes.js';
import { follow, leave, mayThrow } from './control.js';
import { fork, joinEnvironments, joinPaths, store } from './environment.js';
import { identified, newFrame, ownerOf, receiverOf, SELF, spend } from './frames.js';
import { withSources } from './marking.js';
import { marksOf } from './marks.js';
import type { Definition } from './modules/definition.js';
import type { Activation, Frame, Run, Value, Variable } from './state.js';
import { isPromising, isShort } from './suspicion.js';
import { typed } from './types.js';
import { altered, isTainted, joinAll, UNKNOWN } from './value.js';
import { slotOf } from './variables.js';

/** Closures are run in place and not remembered, so each has only so many runs in one call of its maker. */
const MAX_IDLE_RUNS = 4;
const MAX_BUSY_RUNS = 24;
const MAX_RECURSION = 2;
const MAX_CALL_DEPTH = 32;

/** Whether a closure names a variable that holds taint. */
function capturesTaint(frame: Frame, { file, node }: Definition, home: Activation): boolean {
  const { values } = home.environment;
  spend(frame.run, values.size >> 4);
  for (const [variable, value] of values) {
    if (!isTainted(value)) continue;
    if (typeof variable === 'string' || codeOf(file, node).includes(variable.text)) return true;
  }
  return false;
}

/** Once a closure is done, its own variables only weigh on its maker, unless closures of its own still need them. */
function dropLocals(run: Run, { file, node }: Definition, home: Activation): void {
  const { environment } = home;
  const isOwn = (variable: Variable): boolean =>
    typeof variable !== 'string' && variable.start >= node.start && slotOf(file, variable).scope === node;
  spend(run, environment.values.size >> 3);
  environment.values = new Map([...environment.values].filter(([variable]) => !isOwn(variable)));
  environment.isShared = false;
}

export function isTooDeep(frame: Frame, definition: Node, isBusy: boolean): boolean {
  const { run } = frame;
  if (run.stack.length < MAX_CALL_DEPTH)
    return run.stack.filter((each) => each.node === definition).length >= MAX_RECURSION;
  run.isCutShort ||= isBusy;
  return true;
}

export function bindSelf(frame: Frame, self: Value): void {
  const { run, file, node, activation } = frame;
  const receiver = receiverOf(node, file.language);
  const known =
    self.type || self.referents || self.pending ? self : altered(self, { type: selfOf(file, node).type });
  const value = receiver ? withSources(frame, part(receiver, 0), known) : known;
  store(run, activation.environment, SELF, identified(run, value));
}

/** Runs a function's statements. Its exits are left in the frame, and the path goes on from all of them. */
export function runStatements(frame: Frame): Value {
  const { run, file, node, activation } = frame;
  const body = part(node, 2);
  run.stack.push(frame);
  const { value } = follow(frame, body);
  run.stack.pop();
  if (!activation.environment.isDead) {
    const last = file.language === 'ruby' || file.language === 'rust' ? body.children.at(-1) : undefined;
    frame.exits.push({
      environment: leave(frame),
      value: last ? stepped(frame, last, value) : UNKNOWN,
      node: last,
    });
  }
  if (frame.exits.length > 0)
    activation.environment = joinPaths(
      run,
      frame.exits.map((exit) => exit.environment),
    );
  return typed(run, file, joinAll(frame.exits.map((exit) => exit.value)), part(node, 3));
}

export interface ClosureCall {
  values: (Value | undefined)[];
  self?: Value | undefined;
  /** False for a callback that may never be called. */
  isCertain: boolean;
}

function mayRunAgain(home: Activation, node: Node, isBusy: boolean): boolean {
  const runs = home.runs.get(node) ?? { idle: 0, busy: 0 };
  home.runs.set(node, runs);
  return isBusy ? (runs.busy += 1) <= MAX_BUSY_RUNS : (runs.idle += 1) <= MAX_IDLE_RUNS;
}

/** Runs a closure on the variables of the call that made it. Undefined if it is not run. */
export function runClosure(
  caller: Frame,
  { file, node }: Definition,
  home: Activation,
  call: ClosureCall,
): Value | undefined {
  const { run } = caller;
  const isBusy =
    call.values.some((value) => value && isTainted(value)) || capturesTaint(caller, { file, node }, home);
  const mayMatter =
    isBusy || isShort(node) || !call.isCertain || marksOf(run.set, file).aboveSources.has(node);
  if (!mayMatter || isTooDeep(caller, node, isBusy) || !mayRunAgain(home, node, isBusy)) return undefined;
  home.uncalled.delete(node);
  const frame = newFrame(run, file, node, home);
  home.environment.isDead = false;
  const before = fork(home.environment);
  const outerSelf = before.values.get(SELF);
  const self =
    node.text === 'lambda' && !file.text.startsWith('function', node.start) ? undefined : call.self;
  const ownSelf = self ?? (ownerOf(node) ? selfOf(file, node) : undefined);
  if (ownSelf) bindSelf(frame, ownSelf);
  bindParameters(frame, call.values, call.isCertain);
  const made = home.closuresMade;
  const result = runStatements(frame);
  if (home.closuresMade === made) dropLocals(run, frame, home);
  const isOwnPath = call.isCertain && home === caller.activation;
  if (!isOwnPath) home.environment = joinEnvironments(run, before, home.environment);
  if (ownSelf && ownSelf.identity !== outerSelf?.identity)
    store(run, home.environment, SELF, outerSelf ?? UNKNOWN);
  if (frame.thrown && call.isCertain) mayThrow(caller, frame.thrown);
  return result;
}

/** Runs the closures that a function made and nothing called, with the variables as it left them. */
export function runUncalled(frame: Frame): void {
  const { run, file, activation } = frame;
  activation.environment = { ...fork(activation.environment), isDead: false };
  // The set grows while it is walked, by the closures within closures.
  for (const node of activation.uncalled) {
    const isWorthwhile =
      (file === run.unit && run.stack.length === 0 && isPromising(run, node)) ||
      capturesTaint(frame, { file, node }, activation);
    if (!isWorthwhile) continue;
    activation.runs.delete(node);
    runClosure(frame, { file, node }, activation, { values: [], isCertain: false });
  }
}
