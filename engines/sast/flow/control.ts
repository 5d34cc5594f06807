import { EMPTY, type Node, part } from '../syntax/node.js';
import { bind, stepped } from './binding.js';
import { anyElement, anyKey } from './containers.js';
import { fork, joinEnvironments, joinPaths } from './environment.js';
import { isScript } from './frames.js';
import { asCondition, assume, branch } from './guards.js';
import type { Enclosure, Environment, Frame, Value } from './state.js';
import { altered, derived, join, joinAll, listOf, UNKNOWN } from './value.js';

/** Taint moves one assignment backwards in each round. Loops in loops get fewer. */
const MAX_ROUNDS = 8;
const MAX_NESTED_ROUNDS = 2;
const SHALLOW_LOOPS = 3;

/** The end of one way through a construct, and its value there. */
export interface Path {
  environment: Environment;
  value: Value;
}

export function follow(frame: Frame, node: Node): Path {
  const value = frame.activation.environment.isDead ? UNKNOWN : frame.run.evaluate(frame, node);
  return { value, environment: frame.activation.environment };
}

export function converge(frame: Frame, paths: Path[]): Value {
  const live = paths.filter(({ environment }) => !environment.isDead);
  const environments = (live.length > 0 ? live : paths).map(({ environment }) => environment);
  frame.activation.environment = joinPaths(frame.run, environments);
  return joinAll(live.map(({ value }) => value));
}

/** Ends the current path, and gives it as it was. */
export function leave(frame: Frame): Environment {
  const path = fork(frame.activation.environment);
  frame.activation.environment.isDead = true;
  return path;
}

export function evaluateBlock(frame: Frame, node: Node): Value {
  let value = UNKNOWN;
  for (const statement of node.children) {
    if (frame.activation.environment.isDead) break;
    value = frame.run.evaluate(frame, statement);
  }
  return value;
}

/** `if`, and the conditional expression. A chain of `else if` is walked without recursion. */
export function evaluateIf(frame: Frame, node: Node): Value {
  const { run, activation } = frame;
  const paths: Path[] = [];
  let current = node;
  for (;;) {
    const condition = { value: run.evaluate(frame, part(current, 0)), node: part(current, 0) };
    const otherwise = branch(frame, asCondition(frame, condition), true);
    paths.push(follow(frame, part(current, 1)));
    activation.environment = otherwise;
    const rest = part(current, 2);
    current = rest.kind === 'block' && rest.children.length === 1 ? part(rest, 0) : rest;
    if (current.kind !== 'if' || otherwise.isDead) return converge(frame, [...paths, follow(frame, rest)]);
  }
}

/** Runs `round` from the start of a loop until no round adds anything to what holds there. */
function repeat(frame: Frame, node: Node, round: (enclosure: Enclosure) => void): void {
  const { run, activation, enclosures } = frame;
  const enclosure: Enclosure = { node, broken: [], continued: [] };
  const rounds = enclosures.length < SHALLOW_LOOPS ? MAX_ROUNDS : MAX_NESTED_ROUNDS;
  enclosures.push(enclosure);
  let start = fork(activation.environment);
  for (let count = 0; count < rounds; count += 1) {
    round(enclosure);
    const next = joinEnvironments(run, start, activation.environment);
    if (next.values === start.values) break;
    start = next;
    activation.environment = fork(start);
  }
  enclosures.pop();
  activation.environment = joinPaths(run, enclosure.broken);
}

function runBody(frame: Frame, body: Node, enclosure: Enclosure): void {
  follow(frame, body);
  frame.activation.environment = joinPaths(frame.run, [
    frame.activation.environment,
    ...enclosure.continued.splice(0),
  ]);
}

export function evaluateLoop(frame: Frame, node: Node): Value {
  const [start, condition, step, body] = [part(node, 0), part(node, 1), part(node, 2), part(node, 3)];
  frame.run.evaluate(frame, start);
  repeat(frame, node, (enclosure) => {
    if (node.text === 'do') runBody(frame, body, enclosure);
    if (condition !== EMPTY) enclosure.broken.push(branch(frame, follow(frame, condition).value, true));
    if (node.text !== 'do') runBody(frame, body, enclosure);
    follow(frame, step);
  });
  return UNKNOWN;
}

/** What a loop over a value gives its target. */
export function elementOf(frame: Frame, target: Node, iterable: Value, isOverKeys: boolean): Value {
  const { language } = frame.file;
  const isMap = iterable.collection === 'map';
  const key = iterable.collection === 'list' ? UNKNOWN : anyKey(iterable);
  if (language === 'go') {
    const names = target.kind === 'declare' ? part(target, 0) : target;
    return names.kind === 'array' ? listOf([key, anyElement(iterable)]) : key;
  }
  if (isOverKeys || (isMap && language === 'python')) return key;
  return isMap ? entryOf(frame, iterable) : anyElement(iterable);
}

export function entryOf(frame: Frame, map: Value): Value {
  const isPair = frame.file.language !== 'java' && frame.file.language !== 'csharp';
  return isPair ? listOf([anyKey(map), anyElement(map)]) : derived([map]);
}

export function evaluateEach(frame: Frame, node: Node): Value {
  const { run, activation, file } = frame;
  const [target, source] = [part(node, 0), part(node, 1)];
  const iterable = run.evaluate(frame, source);
  const isOverKeys = isScript(file.language) && /\bin\b/.test(file.text.slice(target.end, source.start));
  const element = stepped(frame, target, elementOf(frame, target, iterable, isOverKeys));
  // Over a list that is known to hold something, the body runs at least once.
  let mayEnd = !iterable.items?.length;
  repeat(frame, node, (enclosure) => {
    if (mayEnd) enclosure.broken.push(fork(activation.environment));
    bind(frame, target, element);
    runBody(frame, part(node, 2), enclosure);
    enclosure.broken.push(fork(activation.environment));
    mayEnd = false;
  });
  return UNKNOWN;
}

export function evaluateComprehension(frame: Frame, node: Node): Value {
  const { run, activation } = frame;
  const before = fork(activation.environment);
  for (const clause of part(node, 1).children) {
    const [target, source] = [part(clause, 0), part(clause, 1)];
    if (clause.kind === 'each')
      bind(frame, target, elementOf(frame, target, follow(frame, source).value, false));
    else assume(frame, follow(frame, clause).value, true);
  }
  const { value } = follow(frame, part(node, 0));
  activation.environment = joinEnvironments(run, before, activation.environment);
  const collection = part(node, 0).kind === 'pair' ? 'map' : 'list';
  return altered(listOf([value], collection), { items: undefined, rest: value });
}

/** What a bare `return` gives in Go. */
function namedResults(frame: Frame): Value {
  const results = frame.file.language === 'go' ? part(frame.node, 3).children : [];
  const names = results.filter(({ kind }) => kind === 'parameter').map((result) => part(result, 0));
  const values = names.map((name) => frame.run.evaluate(frame, name));
  return values.length > 1 ? listOf(values) : (values[0] ?? UNKNOWN);
}

export function evaluateReturn(frame: Frame, node: Node): Value {
  const given = part(node, 0) === EMPTY ? namedResults(frame) : frame.run.evaluate(frame, part(node, 0));
  const value = stepped(frame, node, given);
  if (!frame.activation.environment.isDead)
    frame.exits.push({ environment: leave(frame), value, node: part(node, 0) });
  return value;
}

/** A label is not kept in the syntax tree, so a labelled jump may reach any loop around it. */
export function evaluateJump(frame: Frame, node: Node): Value {
  const isBreak = node.kind === 'break';
  const breaksSwitch = !['python', 'ruby', 'rust'].includes(frame.file.language);
  const candidates = frame.enclosures.filter(
    (each) => each.node.kind !== 'switch' || (isBreak && breaksSwitch),
  );
  const targets = node.text === '' ? candidates.slice(-1) : candidates;
  // Outside a loop, it leaves a labelled block, which is not modelled, or a Ruby block.
  if (targets.length === 0 && frame.file.language !== 'ruby') return UNKNOWN;
  const path = leave(frame);
  if (targets.length === 0) frame.exits.push({ environment: path, value: UNKNOWN, node });
  for (const target of targets) (isBreak ? target.broken : target.continued).push(fork(path));
  return UNKNOWN;
}

/** Notes that an exception may leave from here. */
export function mayThrow(frame: Frame, thrown?: Value): void {
  const { attempt, run, activation } = frame;
  if (attempt) {
    attempt.environment = joinEnvironments(run, attempt.environment, activation.environment);
    if (thrown) attempt.thrown = join(attempt.thrown, thrown);
  } else if (thrown) frame.thrown = join(frame.thrown ?? thrown, thrown);
}

export function evaluateThrow(frame: Frame, node: Node): Value {
  const value = stepped(frame, node, frame.run.evaluate(frame, part(node, 0)));
  mayThrow(frame, derived([value]));
  leave(frame);
  return value;
}

export function evaluateTry(frame: Frame, node: Node): Value {
  const { run, activation } = frame;
  const earlierExits = frame.exits.length;
  const outer = frame.attempt;
  const attempt = { environment: fork(activation.environment), thrown: UNKNOWN };
  frame.attempt = attempt;
  const completed = follow(frame, part(node, 0));
  frame.attempt = outer;
  const paths = [part(node, 2) === EMPTY ? completed : follow(frame, part(node, 2))];
  for (const handler of part(node, 1).children) {
    activation.environment = fork(attempt.environment);
    bind(frame, part(handler, 0), attempt.thrown);
    paths.push(follow(frame, part(handler, 2)));
  }
  activation.environment = fork(attempt.environment);
  mayThrow(frame, paths.length === 1 ? attempt.thrown : undefined);
  const final = part(node, 3);
  if (final !== EMPTY) {
    // Once for the ways that do not go on after it, and then for those that do.
    const returned = frame.exits.slice(earlierExits).map((exit) => exit.environment);
    activation.environment = joinPaths(run, [attempt.environment, ...returned]);
    follow(frame, final);
  }
  const value = converge(frame, paths);
  follow(frame, final);
  return value;
}
