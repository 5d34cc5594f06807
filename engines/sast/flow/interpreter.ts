import { type Kind, type Node, part } from '../syntax/node.js';
import { evaluateAssign, evaluateDeclare } from './assignments.js';
import { evaluateCall, evaluateNew } from './calls.js';
import {
  evaluateBlock,
  evaluateComprehension,
  evaluateEach,
  evaluateIf,
  evaluateJump,
  evaluateLoop,
  evaluateReturn,
  evaluateThrow,
  evaluateTry,
  mayThrow,
} from './control.js';
import {
  evaluateArray,
  evaluateCast,
  evaluateClass,
  evaluateFunction,
  evaluateIndex,
  evaluateMember,
  evaluateName,
  evaluateObject,
  evaluatePair,
  evaluateRegex,
  evaluateTemplate,
  evaluateUnary,
} from './expressions.js';
import { spend } from './frames.js';
import { assume } from './guards.js';
import { applyMarks } from './marking.js';
import { evaluateBinary } from './operators.js';
import type { Frame, Value } from './state.js';
import { evaluateSwitch } from './switches.js';
import { constant, derived, UNKNOWN } from './value.js';

/** Of nodes within nodes, through all calls. It keeps the interpreter within the stack. */
const MAX_NESTING = 400;

type Evaluator = (frame: Frame, node: Node) => Value;

function nothing(): Value {
  return UNKNOWN;
}

function allParts(frame: Frame, node: Node): Value {
  return derived(node.children.map((child) => evaluate(frame, child)));
}

function lastPart(frame: Frame, node: Node): Value {
  return evaluate(frame, part(node, node.children.length - 1));
}

function numberIn(_frame: Frame, { text }: Node): Value {
  return Number.isNaN(Number(text)) ? UNKNOWN : constant(Number(text));
}

function evaluateWith(frame: Frame, node: Node): Value {
  evaluate(frame, part(node, 0));
  return lastPart(frame, node);
}

/** Python's assertions are on by default, and Java's are not. */
function evaluateOther(frame: Frame, node: Node): Value {
  if (node.text !== 'assert_statement' || frame.file.language !== 'python') return allParts(frame, node);
  const condition = evaluate(frame, part(node, 0));
  mayThrow(frame);
  assume(frame, condition, true);
  return UNKNOWN;
}

const EVALUATORS: Record<Kind, Evaluator> = {
  empty: nothing,
  list: allParts,
  block: evaluateBlock,
  name: evaluateName,
  string: (_frame, { text }) => constant(text),
  number: numberIn,
  boolean: (_frame, { text }) => constant(text === 'true'),
  null: () => constant(null),
  regex: evaluateRegex,
  template: evaluateTemplate,
  member: evaluateMember,
  index: evaluateIndex,
  call: evaluateCall,
  new: evaluateNew,
  keyword: lastPart,
  spread: lastPart,
  element: allParts,
  array: evaluateArray,
  object: evaluateObject,
  pair: evaluatePair,
  comprehension: evaluateComprehension,
  binary: evaluateBinary,
  unary: evaluateUnary,
  conditional: evaluateIf,
  cast: evaluateCast,
  assign: evaluateAssign,
  declare: evaluateDeclare,
  function: evaluateFunction,
  parameter: nothing,
  class: evaluateClass,
  annotation: nothing,
  import: nothing,
  if: evaluateIf,
  loop: evaluateLoop,
  each: evaluateEach,
  switch: evaluateSwitch,
  case: nothing,
  try: evaluateTry,
  catch: nothing,
  with: evaluateWith,
  return: evaluateReturn,
  throw: evaluateThrow,
  break: evaluateJump,
  continue: evaluateJump,
  other: evaluateOther,
  ellipsis: nothing,
  metavariable: nothing,
  typed: nothing,
  deep: nothing,
};

/** The value of a node on the frame's current path, which it moves on. */
export function evaluate(frame: Frame, node: Node): Value {
  const { run } = frame;
  if (node.kind === 'empty' || frame.activation.environment.isDead) return UNKNOWN;
  spend(run, 1);
  if (run.nesting >= MAX_NESTING) {
    run.isCutShort = true;
    return UNKNOWN;
  }
  run.nesting += 1;
  const value = applyMarks(frame, node, EVALUATORS[node.kind](frame, node));
  run.nesting -= 1;
  run.steps += value.size >> 2;
  return value;
}
