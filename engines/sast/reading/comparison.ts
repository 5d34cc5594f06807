import type { Comparison } from '../rule.js';
import { quoted, Refusal } from './fields.js';
import type { RegexCompiler } from './regex.js';

const TOKEN =
  /\$(?:\.\.\.)?[A-Z_0-9]+|r?"(?:\\.|[^"\\])*"|r?'(?:\\.|[^'\\])*'|\d[\w.]*|not\s+in\b|[A-Za-z_][\w.]*|[=!<>]=|\*\*|\/\/|\S/g;
/** Loosest first. `not` stands between `and` and the comparisons. */
const LEVELS = [
  ['or'],
  ['and'],
  ['==', '!=', '<', '<=', '>', '>=', 'in', 'not in'],
  ['|'],
  ['^'],
  ['&'],
  ['+', '-'],
  ['*', '/', '//', '%'],
  ['**'],
];
const COMPARISON_LEVEL = 2;
const FUNCTIONS = ['int', 'str', 'lower', 'upper'];
const MAX_TOKENS = 500;

function literal(token: string): Comparison | undefined {
  if (/^(?:True|False|true|false)$/.test(token)) return { op: 'value', value: /^t/i.test(token) };
  if (/^r["']./s.test(token)) return { op: 'value', value: token.slice(2, -1) };
  if (/^["']./s.test(token)) return { op: 'value', value: token.slice(1, -1).replace(/\\(["'\\])/g, '$1') };
  if (/^\$./.test(token)) return { op: 'metavariable', name: token };
  const value = Number(token.replaceAll('_', ''));
  return /^\d/.test(token) && !Number.isNaN(value) ? { op: 'value', value } : undefined;
}

/** Reads the subset of Python that `metavariable-comparison` is written in. */
export function readComparison(source: string, regexOf: RegexCompiler): Comparison {
  const tokens = (source.match(TOKEN) ?? []).map((token) => token.replace(/^not\s+in$/, 'not in'));
  if (tokens.length > MAX_TOKENS) throw new Refusal(`the comparison ${quoted(source)} is too long`);

  function refusal(token: string | undefined): Refusal {
    const fault =
      token === undefined ? 'ends too early' : `uses ${quoted(token)}, which is not supported there`;
    return new Refusal(`the comparison ${quoted(source)} ${fault}`);
  }

  function take(token: string): boolean {
    return tokens[0] === token && tokens.shift() !== undefined;
  }

  function itemsUntil(closer: string): Comparison[] {
    const items: Comparison[] = [];
    while (!take(closer)) {
      items.push(binary(0));
      if (!take(',') && tokens[0] !== closer) throw refusal(tokens[0]);
    }
    return items;
  }

  function call(name: string): Comparison {
    const operands = itemsUntil(')');
    const [first, subject] = operands;
    if (FUNCTIONS.includes(name) && operands.length === 1) return { op: 'apply', operator: name, operands };
    if (name !== 're.match' || first?.op !== 'value' || !subject) throw refusal(name);
    return { op: 'search', regex: regexOf(String(first.value), true), subject };
  }

  function operand(): Comparison {
    const token = tokens.shift();
    if (token === undefined) throw refusal(token);
    if (token === '-')
      return { op: 'apply', operator: '-', operands: [{ op: 'value', value: 0 }, operand()] };
    if (token === '~') return { op: 'apply', operator: '~', operands: [operand()] };
    if (token === '[') return { op: 'apply', operator: 'list', operands: itemsUntil(']') };
    if (token === '(') {
      const operands = itemsUntil(')');
      return operands.length === 1 && operands[0] ? operands[0] : { op: 'apply', operator: 'list', operands };
    }
    const value = literal(token);
    if (value) return value;
    if (take('(')) return call(token);
    throw refusal(token);
  }

  function binary(level: number): Comparison {
    const operators = LEVELS[level];
    if (!operators) return operand();
    if (level === COMPARISON_LEVEL && take('not'))
      return { op: 'apply', operator: 'not', operands: [binary(level)] };
    let whole = binary(level + 1);
    let previous: Comparison | undefined;
    for (let operator = tokens[0]; operator && operators.includes(operator); operator = tokens[0]) {
      tokens.shift();
      const right = binary(level + 1);
      const step: Comparison = { op: 'apply', operator, operands: [previous ?? whole, right] };
      // `a < b < c` means `a < b and b < c`.
      whole = previous ? { op: 'apply', operator: 'and', operands: [whole, step] } : step;
      if (level === COMPARISON_LEVEL) previous = right;
    }
    return whole;
  }

  const comparison = binary(0);
  if (tokens.length > 0) throw refusal(tokens[0]);
  return comparison;
}
