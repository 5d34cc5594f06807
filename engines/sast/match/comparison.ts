import type { Comparison, Condition } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';
import { isDetached, textOf } from './bindings.js';
import { constantAt } from './constants.js';
import type { Bindings } from './match.js';

/** Undefined is unknown: the comparison then does not hold. */
type Value = string | number | boolean | null | undefined | Value[];
type ComparisonCondition = Extract<Condition, { op: 'comparison' }>;

function bitwise(operation: (a: bigint, b: bigint) => bigint): (a: number, b: number) => Value {
  return (a, b) =>
    Number.isInteger(a) && Number.isInteger(b) ? Number(operation(BigInt(a), BigInt(b))) : undefined;
}

const ARITHMETIC = new Map<string, (a: number, b: number) => Value>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => (Number.isInteger(a) && Number.isInteger(b) ? Math.trunc(a / b) : a / b)],
  ['//', (a, b) => Math.floor(a / b)],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['&', bitwise((a, b) => a & b)],
  ['|', bitwise((a, b) => a | b)],
  ['^', bitwise((a, b) => a ^ b)],
]);
const ORDERS = new Map<string, (a: string | number, b: string | number) => boolean>([
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

function numberIn(text: string, base = 10): number | undefined {
  const value = base === 10 ? Number(text) : Number.parseInt(text.replace(/^0[box]/i, ''), base);
  return text.trim() === '' || Number.isNaN(value) ? undefined : value;
}

function applyToOne(operator: string, a: Value): Value {
  if (operator === 'not') return typeof a === 'boolean' ? !a : undefined;
  if (operator === 'str') return String(a);
  if (typeof a === 'number') return operator === '~' ? -a - 1 : Math.trunc(a);
  if (typeof a !== 'string') return undefined;
  if (operator === 'int') return numberIn(a);
  return operator === 'lower' ? a.toLowerCase() : a.toUpperCase();
}

function contains(whole: Value, item: Value): boolean | undefined {
  if (Array.isArray(whole)) return whole.includes(item);
  return typeof whole === 'string' && typeof item === 'string' ? whole.includes(item) : undefined;
}

function applyToTwo(operator: string, a: Value, b: Value): Value {
  if (operator === '==') return a === b;
  if (operator === '!=') return a !== b;
  if (operator === 'and') return a === true && b === true;
  if (operator === 'or') return a === true || b === true;
  if (operator === 'in') return contains(b, a);
  if (operator === 'not in') return applyToOne('not', contains(b, a));
  if (typeof a === 'number' && typeof b === 'number')
    return (ARITHMETIC.get(operator) ?? ORDERS.get(operator))?.(a, b);
  if (typeof a !== 'string' || typeof b !== 'string') return undefined;
  return operator === '+' ? a + b : ORDERS.get(operator)?.(a, b);
}

function valueOfCode(node: Node, { strips, base }: ComparisonCondition, file: SourceFile): Value {
  if (strips || base !== undefined) {
    const written = numberIn(textOf(node, file).replace(/^["'`]+|["'`]+$/g, ''), base);
    if (written !== undefined) return written;
  }
  const value = isDetached(node) ? node.text : constantAt(node, file);
  return strips && typeof value === 'string' ? (numberIn(value) ?? value) : value;
}

export function comparisonHolds(
  condition: ComparisonCondition,
  bindings: Bindings,
  file: SourceFile,
): boolean {
  function evaluate(comparison: Comparison): Value {
    if (comparison.op === 'value') return comparison.value;
    if (comparison.op === 'metavariable') {
      const node = bindings.get(comparison.name);
      return node && valueOfCode(node, condition, file);
    }
    if (comparison.op === 'search') {
      const subject = evaluate(comparison.subject);
      return typeof subject === 'string' ? comparison.regex.testStart(subject) : undefined;
    }
    const { operator, operands } = comparison;
    const values = operands.map(evaluate);
    const [a, b] = values;
    if (operator === 'list') return values;
    // `str($X)` is the code's text where it has no constant value.
    const node = operands[0]?.op === 'metavariable' ? bindings.get(operands[0].name) : undefined;
    if (operator === 'str' && node && typeof a !== 'string') return textOf(node, file);
    if (values.includes(undefined)) return undefined;
    return values.length === 1 ? applyToOne(operator, a) : applyToTwo(operator, a, b);
  }
  return evaluate(condition.comparison) === true;
}
