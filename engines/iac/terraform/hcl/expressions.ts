import type { Place } from '../../../core/observation.js';
import { scalar } from '../../evaluation/values.js';
import type { Scanner } from './scanner.js';
import { type Expression, literal, type Loop, type Step } from './syntax.js';
import { type Grammar, readTemplate } from './templates.js';

/** Loosest first. */
const OPERATORS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const PRECEDENCE = new Map(OPERATORS.flatMap((level, index) => level.map((operator) => [operator, index])));
const OPERATOR = /\|\||&&|[=!<>]=|[<>+*/%-]/y;
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DIGITS = /\d+/y;
const DOT = /\.(?!\.\.)/y;
const ATTRIBUTE_DOT = /\.(?![.*])/y;
const FOR = /for(?=\s+[\p{ID_Start}_])/uy;
const HEREDOC = /<<-?[\p{ID_Continue}-]+[ \t]*\n/uy;
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export const GRAMMAR: Grammar = { expression: readExpression, loop: readLoop };

function readLoop(scanner: Scanner): Loop {
  const first = scanner.name();
  const second = scanner.take(',') ? scanner.name() : undefined;
  if (!scanner.takeKeyword('in')) scanner.fail('`in` is missing');
  const collection = readExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function readFor(scanner: Scanner, closer: ']' | '}', at: Place): Expression {
  const loop = readLoop(scanner);
  scanner.expect(':');
  const key = closer === '}' ? readExpression(scanner) : undefined;
  if (key) scanner.expect('=>');
  const value = readExpression(scanner);
  const isGrouped = scanner.take('...');
  const condition = scanner.takeKeyword('if') ? readExpression(scanner) : undefined;
  scanner.expect(closer);
  return { kind: 'for', loop, key, value, isGrouped, condition, at };
}

function readItems(scanner: Scanner, closer: string): { items: Expression[]; isExpanded: boolean } {
  const items: Expression[] = [];
  let isExpanded = false;
  while (!scanner.take(closer)) {
    items.push(readExpression(scanner));
    isExpanded = scanner.take('...');
    if (!scanner.take(',') && scanner.peek() !== closer) scanner.fail(`\`,\` or \`${closer}\` is missing`);
  }
  return { items, isExpanded };
}

function readFields(scanner: Scanner, at: Place): Expression {
  const fields = [];
  while (scanner.peek(true) !== '}') {
    if (scanner.peek() === '') scanner.fail('an object is not closed', at);
    const isComputed = scanner.peek() === '(';
    const written = readExpression(scanner);
    const key = written.kind === 'name' && !isComputed ? literal(scalar(written.name, written.at)) : written;
    if (!scanner.take(':')) scanner.expect('=');
    fields.push({ key, value: readExpression(scanner) });
    if (!scanner.take(',') && !'\n}'.includes(scanner.peek())) scanner.fail('`,` or a line end is missing');
  }
  scanner.expect('}');
  return { kind: 'object', fields, at };
}

function readEnclosed(scanner: Scanner, closer: string): Expression {
  return scanner.nested(() => {
    const inner = readExpression(scanner);
    scanner.expect(closer);
    return inner;
  }, true);
}

function readNameOrCall(scanner: Scanner, at: Place): Expression {
  let name = scanner.name();
  while (scanner.take('::')) name += `::${scanner.name()}`;
  if (scanner.take('(')) {
    const { items, isExpanded } = scanner.nested(() => readItems(scanner, ')'), true);
    return { kind: 'call', name, args: items, isExpanded, at };
  }
  const keyword = KEYWORDS.get(name);
  return keyword === undefined ? { kind: 'name', name, at } : literal(scalar(keyword, at));
}

function readTerm(scanner: Scanner): Expression {
  scanner.countTerm();
  const next = scanner.peek();
  const at = scanner.place();
  if (scanner.take('"')) return readTemplate(scanner, GRAMMAR, { kind: 'quote' }, at);
  if (scanner.take('(')) return readEnclosed(scanner, ')');
  if (next === '[' || next === '{') {
    scanner.offset += 1;
    scanner.peek(true);
    if (scanner.matchHere(FOR))
      return scanner.nested(() => readFor(scanner, next === '[' ? ']' : '}', at), true);
    if (next === '{') return scanner.nested(() => readFields(scanner, at), false);
    return { kind: 'tuple', items: scanner.nested(() => readItems(scanner, ']'), true).items, at };
  }
  const heredoc = next === '<' ? scanner.matchHere(HEREDOC) : undefined;
  if (heredoc) {
    const word = heredoc.replace(/^<<-?/, '').trim();
    return readTemplate(scanner, GRAMMAR, { kind: 'heredoc', word }, at, heredoc.startsWith('<<-'));
  }
  const number = scanner.matchHere(NUMBER);
  return number ? literal(scalar(Number(number), at)) : readNameOrCall(scanner, at);
}

function readAfterDot(scanner: Scanner): Step {
  const digits = scanner.match(DIGITS);
  if (digits) return { kind: 'index', key: literal(scalar(Number(digits), scanner.place())) };
  return { kind: 'attribute', name: scanner.name() };
}

function readSteps(scanner: Scanner): Step[] {
  const steps: Step[] = [];
  for (;;) {
    if (scanner.take('[')) {
      if (scanner.peek(true) !== '*') steps.push({ kind: 'index', key: readEnclosed(scanner, ']') });
      else {
        scanner.expect('*');
        scanner.expect(']');
        steps.push({ kind: 'splat', each: scanner.nested(() => readSteps(scanner)) });
      }
    } else if (!scanner.match(DOT)) return steps;
    else if (!scanner.take('*')) steps.push(readAfterDot(scanner));
    else {
      // The older `.*` covers only the dotted steps after it.
      const each: Step[] = [];
      while (scanner.match(ATTRIBUTE_DOT)) each.push(readAfterDot(scanner));
      steps.push({ kind: 'splat', each });
    }
  }
}

function readUnary(scanner: Scanner): Expression {
  const operator = scanner.peek();
  if (operator === '!' || operator === '-') {
    const at = scanner.place();
    scanner.offset += 1;
    return { kind: 'unary', operator, operand: scanner.nested(() => readUnary(scanner)), at };
  }
  const source = readTerm(scanner);
  const steps = readSteps(scanner);
  return steps.length === 0 ? source : { kind: 'traversal', source, steps, at: source.at };
}

function readBinary(scanner: Scanner, loosest: number): Expression {
  let left = readUnary(scanner);
  for (;;) {
    const start = scanner.offset;
    const operator = scanner.match(OPERATOR) ?? '';
    const precedence = PRECEDENCE.get(operator) ?? -1;
    if (precedence < loosest) {
      scanner.offset = start;
      return left;
    }
    left = { kind: 'binary', operator, left, right: readBinary(scanner, precedence + 1), at: left.at };
  }
}

export function readExpression(scanner: Scanner): Expression {
  const condition = readBinary(scanner, 0);
  if (!scanner.take('?')) return condition;
  return scanner.nested(() => {
    const whenTrue = readExpression(scanner);
    scanner.expect(':');
    return { kind: 'conditional', condition, whenTrue, whenFalse: readExpression(scanner), at: condition.at };
  });
}
