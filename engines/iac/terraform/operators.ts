import type { Place } from '../../core/observation.js';
import { areEqual, booleanOf, numberOf, scalar, truth, unknown } from '../evaluation/values.js';
import type { Value } from '../value.js';
import { fail } from './scope.js';

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Undefined when it is unknown. */
export function conditionOf(value: Value): boolean | undefined {
  return value.kind === 'unknown' ? undefined : (booleanOf(value) ?? fail());
}

export function applyUnary(operator: string, operand: Value, at: Place): Value {
  if (operand.kind === 'unknown') return unknown(at);
  return scalar(operator === '!' ? !conditionOf(operand) : -(numberOf(operand) ?? fail()), operand.at);
}

export function applyBinary(operator: string, left: Value, right: Value, at: Place): Value {
  if (operator === '==' || operator === '!=') {
    const isEqual = areEqual(left, right);
    return truth(isEqual === undefined ? undefined : isEqual === (operator === '=='), at);
  }
  if (left.kind === 'unknown' || right.kind === 'unknown') return unknown(at);
  const result = ARITHMETIC[operator]?.(numberOf(left) ?? fail(), numberOf(right) ?? fail()) ?? fail();
  return typeof result === 'number' && !Number.isFinite(result) ? fail() : scalar(result, at);
}
