import { type Kind, type Node, part } from '../syntax/node.js';
import { bind, type Env, NONE, runOf } from './bindings.js';
import { indexOf } from './file-index.js';
import { distinct, isNamedEllipsis, type Matcher, type Matching, spend } from './matching.js';

const STATEMENT_KINDS = new Set<Kind>([
  'block',
  'declare',
  'class',
  'import',
  'if',
  'loop',
  'each',
  'switch',
  'case',
  'try',
  'catch',
  'with',
  'return',
  'throw',
  'break',
  'continue',
]);

export function isStatementKind(node: Node): boolean {
  return STATEMENT_KINDS.has(node.kind) || (node.kind === 'function' && node.text !== 'lambda');
}

/** The parts of a statement that an expression written as a statement also matches: `f()` finds `x = g(f())`. */
function operandsOf(code: Node): Node[] {
  switch (code.kind) {
    case 'assign':
    case 'cast':
    case 'keyword':
    case 'pair':
      return [part(code, 1)];
    case 'declare':
      return [part(code, 2)];
    case 'member':
      return [part(code, 0)];
    case 'call':
    case 'new':
    case 'list':
    case 'return':
    case 'array':
    case 'object':
    case 'binary':
    case 'unary':
    case 'template':
    case 'spread':
      return code.children;
    default:
      return [];
  }
}

/** Ruby and Rust give a function the value of its last expression, through branches too. */
export function isReturnedImplicitly(code: Node, matching: Matching): boolean {
  const { language } = matching.file;
  if (!matching.options.implicitReturn || (language !== 'ruby' && language !== 'rust')) return false;
  if (isStatementKind(code) || code.parent?.kind !== 'block') return false;
  for (let node = code; node.parent; node = node.parent) {
    const { kind, children } = node.parent;
    if (kind === 'function') return true;
    if (kind === 'block' && children.at(-1) !== node) return false;
    if (!['block', 'list', 'if', 'switch', 'case', 'try', 'catch'].includes(kind)) return false;
  }
  return false;
}

const matchWithin: Matcher = (pattern, code, env, matching) => {
  const direct = code.kind === 'list' ? NONE : matching.match(pattern, code, env, matching);
  const inner = operandsOf(code).flatMap((operand) => matchWithin(pattern, operand, env, matching));
  return inner.length === 0 ? direct : distinct([...direct, ...inner]);
};

export const matchStatement: Matcher = (pattern, code, env, matching) => {
  const isExpression =
    !isStatementKind(pattern) && pattern.kind !== 'metavariable' && pattern.kind !== 'deep';
  const match = isExpression && matching.options.implicitDeepStatement ? matchWithin : matching.match;
  return match(pattern, code, env, matching);
};

export interface SequenceMatch {
  env: Env;
  /** The last statement that was matched, or passed over by a final ellipsis. */
  last: Node | undefined;
}

/**
 * Matches statements from `first` on, which is a position in the file's list of statements.
 * An ellipsis also reaches into nested blocks. Unless `isOpen`, a pattern without one must account for the whole block.
 */
export function matchStatements(
  patterns: Node[],
  block: Node,
  first: number,
  isOpen: boolean,
  start: Env,
  matching: Matching,
): SequenceMatch[] {
  const { statements, spans } = indexOf(matching.file);
  const end = spans.get(block)?.next ?? first;
  const mayEndEarly =
    isOpen || patterns.some((pattern) => pattern.kind === 'ellipsis' && !isNamedEllipsis(pattern));
  const found: SequenceMatch[] = [];
  const after = (statement: Node): number => spans.get(statement)?.next ?? end;

  function passOver(ellipsis: Node, next: number, at: number, env: Env, last: Node | undefined): void {
    const passed: Node[] = [];
    for (let position = at; ;) {
      if (next < patterns.length || position >= end) {
        spend(matching, passed.length);
        for (const each of bind(ellipsis.text, runOf([...passed], block), env, matching.file))
          from(next, position, each, passed.at(-1) ?? last, false);
      }
      const statement = position < end ? statements[position] : undefined;
      if (!statement) return;
      passed.push(statement);
      position = after(statement);
    }
  }

  /** Once an ellipsis has gone into a nested block, what follows may also lie within the statement just matched. */
  function skip(next: number, at: number, env: Env, last: Node | undefined, isDeep: boolean): void {
    if (next === patterns.length) {
      found.push({ env, last: block.children.at(-1) });
      return;
    }
    const inner = isDeep && last ? (spans.get(last)?.first ?? at) + 1 : at;
    for (let position = inner; position <= end; position += 1) from(next, position, env, last, true);
  }

  /** One statement's imported names are separate nodes in the same place, and match in any order. */
  function positionsAfter(statement: Node, at: number, next: number): number[] {
    if (statement.kind !== 'import') return [after(statement)];
    const isAlike = (position: number): boolean =>
      statements[position]?.kind === 'import' && statements[position].start === statement.start;
    let [low, high] = [at, at + 1];
    while (isAlike(low - 1)) low -= 1;
    while (isAlike(high)) high += 1;
    spend(matching, high - low);
    if (patterns[next]?.start !== patterns[next - 1]?.start) return [high];
    return Array.from({ length: high - low }, (_, offset) => low + offset).filter(
      (position) => position !== at,
    );
  }

  function from(next: number, at: number, env: Env, last: Node | undefined, isDeep: boolean): void {
    spend(matching);
    const pattern = patterns[next];
    if (!pattern) {
      if (mayEndEarly || at >= end) found.push({ env, last });
      return;
    }
    if (pattern.kind === 'ellipsis') {
      if (isNamedEllipsis(pattern)) passOver(pattern, next + 1, at, env, last);
      else skip(next + 1, at, env, last, isDeep);
      return;
    }
    const statement = at < end ? statements[at] : undefined;
    if (!statement) return;
    const isSameRequire =
      pattern.kind === 'import' &&
      statement.kind === 'declare' &&
      patterns[next + 1]?.start === pattern.start;
    for (const each of matchStatement(pattern, statement, env, matching))
      for (const position of isSameRequire ? [at] : positionsAfter(statement, at, next + 1))
        from(next + 1, position, each, statement, isDeep && statement.parent !== block);
  }

  from(0, first, start, undefined, false);
  return found;
}

/** Without braces of its own, as in `if (…) $BODY`, a metavariable stands for a whole body. */
function isWholeBody(pattern: Node, only: Node): boolean {
  const isBare = only.start === pattern.start || pattern.end <= only.end + 1;
  return only.kind === 'metavariable' && isBare && pattern.parent?.kind !== 'class';
}

export const matchBlock: Matcher = (pattern, code, env, matching) => {
  const [only, second] = pattern.children;
  if (only?.kind === 'ellipsis' && !second && !isNamedEllipsis(only)) return [env];
  if (only && !second && isWholeBody(pattern, only) && code.children.length > 1)
    return bind(only.text, code, env, matching.file);
  const { spans } = indexOf(matching.file);
  const opening = code.children[0];
  const first = opening ? spans.get(opening)?.first : spans.get(code)?.next;
  if (first === undefined) return NONE;
  return distinct(
    matchStatements(pattern.children, code, first, false, env, matching).map((each) => each.env),
  );
};
