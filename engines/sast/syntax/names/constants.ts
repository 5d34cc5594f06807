import { type Constant, type Language, type Node, part } from '../node.js';

const MAX_DEPTH = 300;
const MAX_LENGTH = 100_000;
const TRUNCATES: Language[] = ['java', 'csharp', 'go', 'rust', 'ruby'];

function arithmetic(operator: string, left: number, right: number, language: Language): Constant | undefined {
  const isWhole = Number.isInteger(left) && Number.isInteger(right);
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      if (right === 0) return undefined;
      // `1.0 / 2` cannot be told from `1 / 2` here, so only exact quotients fold where division truncates.
      return TRUNCATES.includes(language) && isWhole && left % right !== 0 ? undefined : left / right;
    case '%':
      return left >= 0 && right > 0 ? left % right : undefined;
    case '<<':
      return isWhole && right >= 0 && right < 31 ? left * 2 ** right : undefined;
    case '|':
      return (left | 0) === left && (right | 0) === right ? left | right : undefined;
    case '&':
      return (left | 0) === left && (right | 0) === right ? left & right : undefined;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    default:
      return undefined;
  }
}

function combined(
  operator: string,
  left?: Constant,
  right?: Constant,
  language: Language = 'java',
): Constant | undefined {
  if (operator === '&&' && typeof left === 'boolean') return left && right;
  if (operator === '||' && typeof left === 'boolean') return left || right;
  if (left === undefined || right === undefined) return undefined;
  if (typeof left === typeof right && /^[=!]==?$/.test(operator))
    return (left === right) === operator.startsWith('=');
  if (typeof left === 'number' && typeof right === 'number')
    return arithmetic(operator, left, right, language);
  if (operator !== '+' || (typeof left !== 'string' && typeof right !== 'string')) return undefined;
  return `${left}${right}`;
}

export function folder(
  language: Language,
  valueOf: (name: Node) => Node | undefined,
): (node: Node) => Constant | undefined {
  const known = new Map<Node, Constant | undefined>();

  function compute(node: Node, depth: number): Constant | undefined {
    const operand = (position: number): Constant | undefined => fold(part(node, position), depth + 1);
    switch (node.kind) {
      case 'name':
      case 'member': {
        const value = valueOf(node);
        return value && fold(value, depth + 1);
      }
      case 'template': {
        const pieces = node.children.map((_, position) => operand(position));
        return node.text !== '' || pieces.includes(undefined) ? undefined : pieces.map(String).join('');
      }
      case 'binary':
        return combined(node.text, operand(0), operand(1), language);
      case 'unary': {
        const value = operand(0);
        if (node.text === '-' && typeof value === 'number') return -value;
        if (node.text === '!' && typeof value === 'boolean') return !value;
        return node.text === '&' && language === 'rust' ? value : undefined;
      }
      case 'conditional': {
        const condition = operand(0);
        return typeof condition === 'boolean' ? operand(condition ? 1 : 2) : undefined;
      }
      case 'cast': {
        const value = operand(1);
        return typeof value === 'string' && /^string$/i.test(part(node, 0).text) ? value : undefined;
      }
      case 'call': {
        const callee = part(node, 0);
        const isSame = callee.kind === 'member' && /^(freeze|to_string|to_owned)$/.test(part(callee, 1).text);
        const value = isSame ? fold(part(callee, 0), depth + 1) : undefined;
        return typeof value === 'string' ? value : undefined;
      }
      default:
        return undefined;
    }
  }

  function fold(node: Node, depth: number): Constant | undefined {
    if (node.kind === 'string') return node.text;
    if (node.kind === 'boolean') return node.text === 'true';
    if (node.kind === 'null') return null;
    if (node.kind === 'number') return Number.isNaN(Number(node.text)) ? undefined : Number(node.text);
    if (known.has(node) || depth > MAX_DEPTH) return known.get(node);
    known.set(node, undefined);
    const value = compute(node, depth);
    known.set(node, typeof value === 'string' && value.length > MAX_LENGTH ? undefined : value);
    return known.get(node);
  }

  return (node) => fold(node, 0);
}
