import { codeOf, EMPTY, lastName, type Node, part } from '../syntax/node.js';
import { insert, merge, shuffled } from './containers.js';
import { joinEnvironments } from './environment.js';
import { EQUALITIES, foldBinary, INEQUALITIES, truthOf } from './folding.js';
import { isScript } from './frames.js';
import {
  asCondition,
  branch,
  equalityProofs,
  membershipProofs,
  negated,
  type Operand,
  proofOf,
  proving,
  regexProofs,
} from './guards.js';
import { applyMarks } from './marking.js';
import { mutatePlace } from './places.js';
import type { Frame, Proofs, Value } from './state.js';
import { concatenate, format } from './strings.js';
import { harmlessFor } from './types.js';
import { altered, commonProofs, constant, derived, isTainted, join } from './value.js';

const LOGICAL = new Set(['&&', '||', '??']);
const COMPARISONS = new Set([
  ...EQUALITIES,
  ...INEQUALITIES,
  ...'< <= > >= <=> in instanceof =~ !~'.split(' '),
  'not in',
]);
const ARITHMETIC = new Set(['-', '*', '**', '//', '>>', '>>>', '/', '%', '|', '^', '&']);
const NO_PROOFS: Proofs = { whenTrue: [], whenFalse: [] };

/** Whether comparing a search's position with this number, in this way, asks if it was found. */
const FOUND = new Map([
  ['!= -1', true],
  ['!== -1', true],
  ['> -1', true],
  ['>= 0', true],
  ['== -1', false],
  ['=== -1', false],
  ['< 0', false],
]);

function logical(frame: Frame, operator: string, operand: Operand, rightNode: Node): Value {
  const { run, activation, file } = frame;
  const left = operator === '??' ? operand.value : asCondition(frame, operand);
  const goesOnIf = operator === '&&';
  const decided = operator === '??' && left.constant !== undefined ? constant(left.constant !== null) : left;
  const skipped = branch(frame, decided, goesOnIf);
  const isSkipped = activation.environment.isDead;
  const earlier = activation.sanitized.length;
  const right = isSkipped ? left : run.evaluate(frame, rightNode);
  // What the right side has sanitized is clean wherever the result shows that it ran.
  const sanitized = activation.sanitized.slice(earlier);
  const isLeft = activation.environment.isDead;
  activation.environment = joinEnvironments(run, activation.environment, skipped);
  if (isLeft || skipped.isDead) return isLeft ? left : right;
  if (operator !== '??' && truthOf(right.constant, file.language) === !goesOnIf && !isTainted(left))
    return goesOnIf ? constant(false) : join(left, right);
  const [a, b] = [left.proofs ?? NO_PROOFS, right.proofs ?? NO_PROOFS];
  // `a && b` gives `a` only when that is empty.
  const value = goesOnIf ? join(derived([left], run.set.safeBooleans), right) : join(left, right);
  if (goesOnIf)
    return proving(
      value,
      [...a.whenTrue, ...b.whenTrue, ...sanitized],
      commonProofs(a.whenFalse, b.whenFalse),
    );
  return proving(value, commonProofs(a.whenTrue, b.whenTrue), [...a.whenFalse, ...b.whenFalse, ...sanitized]);
}

function typeTestProofs(frame: Frame, left: Operand, right: Operand): Proofs['whenTrue'] {
  const { run, file } = frame;
  if (left.node.text !== 'typeof' || left.node.kind !== 'unary') return [];
  const subject = { value: run.evaluate(frame, part(left.node, 0)), node: part(left.node, 0) };
  return proofOf(subject, harmlessFor(run, file, right.node));
}

function equality(frame: Frame, left: Operand, right: Operand): Proofs {
  const [tested, other] = right.value.constant === undefined ? [right, left] : [left, right];
  const compared = other.value.constant;
  const whenTrue = [...equalityProofs(frame, left, right), ...typeTestProofs(frame, left, right)];
  if (compared !== null && typeof compared !== 'boolean') return { whenTrue, whenFalse: [] };
  const implied = (compared ? tested.value.proofs : negated(tested.value.proofs)) ?? NO_PROOFS;
  return { whenTrue: [...whenTrue, ...implied.whenTrue], whenFalse: implied.whenFalse };
}

function comparisonProofs(frame: Frame, operator: string, left: Operand, right: Operand): Proofs | undefined {
  const isPosition =
    left.node.kind === 'call' && frame.run.library.methods.get(lastName(part(left.node, 0))) === 'position';
  if (isPosition || /Index(?:Of)?$/.test(lastName(part(left.node, 0)))) {
    const isFound = FOUND.get(`${operator} ${right.value.constant}`);
    if (isFound !== undefined) return isFound ? left.value.proofs : negated(left.value.proofs);
  }
  if (EQUALITIES.has(operator)) return equality(frame, left, right);
  if (INEQUALITIES.has(operator)) return negated(equality(frame, left, right));
  let whenTrue: Proofs['whenTrue'] = [];
  if (operator === 'in' || operator === 'not in') whenTrue = membershipProofs(frame, right, left);
  if (operator === '=~' || operator === '!~') {
    const [pattern, subject] = isTainted(left.value) ? [right, left] : [left, right];
    whenTrue = regexProofs(frame, pattern.value, subject, 'none');
  }
  return operator === 'not in' || operator === '!~'
    ? { whenTrue: [], whenFalse: whenTrue }
    : { whenTrue, whenFalse: [] };
}

function dividesWhole(frame: Frame, left: Node, right: Node): boolean {
  const { file } = frame;
  if (isScript(file.language) || file.language === 'python') return false;
  const isFraction = (node: Node): boolean =>
    /\d(?:\.|[fdm]\b)/i.test(codeOf(file, node)) ||
    /float|double|decimal|f32|f64/i.test(file.names.typeNames(node).join());
  return !isFraction(left) && !isFraction(right);
}

/** Ruby's `<<`. */
function appended(frame: Frame, container: Value, element: Value): Value {
  const isList = container.collection === 'list' || container.collection === 'set';
  return isList ? insert(container, Infinity, [element]) : concatenate(frame.run, [container, element]);
}

/** Any operator that always evaluates both sides. */
function operate(frame: Frame, operator: string, left: Operand, right: Operand): Value {
  const { run, file } = frame;
  const [a, b] = [left.value, right.value];
  if (a.constant !== undefined && b.constant !== undefined && !isTainted(a) && !isTainted(b)) {
    const folded = foldBinary(
      operator,
      a.constant,
      b.constant,
      operator === '/' && dividesWhole(frame, left.node, right.node),
    );
    if (folded !== undefined) return constant(folded);
  }
  if (COMPARISONS.has(operator)) {
    const { whenTrue, whenFalse } = comparisonProofs(frame, operator, left, right) ?? NO_PROOFS;
    return proving(
      altered(derived([a, b], run.set.safeComparisons), { doubts: undefined }),
      whenTrue,
      whenFalse,
    );
  }
  if (operator === '<<' && file.language === 'ruby') {
    mutatePlace(frame, left.node, (old) => appended(frame, old, b));
    return appended(frame, a, b);
  }
  if ((operator === '+' || operator === '|') && a.collection && a.collection !== 'builder')
    return altered(merge(a, b), { identity: 0 });
  if (operator === '+') return concatenate(run, [a, b]);
  if (operator === '%' && a.text !== undefined) {
    const values = b.items && b.own.length === 0 ? b.items : [shuffled(b)];
    return format(
      run,
      a,
      values.map((value) => ({ value, keyword: undefined })),
    );
  }
  // Elsewhere these operators also repeat strings, join paths and combine queries.
  const isNumber =
    ARITHMETIC.has(operator) && (operator === '-' || !['python', 'ruby'].includes(file.language));
  return derived([a, b], run.set.assignmentsOnly | (isNumber ? run.set.safeNumbers : 0n));
}

export function combine(frame: Frame, operator: string, left: Operand, rightNode: Node): Value {
  if (LOGICAL.has(operator)) return logical(frame, operator, left, rightNode);
  const right = rightNode === EMPTY ? constant(null) : frame.run.evaluate(frame, rightNode);
  return operate(frame, operator, left, { value: right, node: rightNode });
}

/** Goes down the left side without recursion, as a long concatenation nests that way. */
export function evaluateBinary(frame: Frame, node: Node): Value {
  const chain = [node];
  let first = part(node, 0);
  for (; first.kind === 'binary'; first = part(first, 0)) chain.push(first);
  let left: Operand = { value: frame.run.evaluate(frame, first), node: first };
  for (const link of chain.reverse()) {
    const value = combine(frame, link.text, left, part(link, 1));
    left = { value: link === node ? value : applyMarks(frame, link, value), node: link };
  }
  return left.value;
}
