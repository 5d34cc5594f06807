import { type Node, part } from '../syntax/node.js';
import { type Env, NONE } from './bindings.js';
import { isNamedArgument, matchInAnyOrder, matchSequence } from './lists.js';
import { distinct, type Matcher, orElse, spend, andThen } from './matching.js';
import { isStatementKind } from './statements.js';

const ASSOCIATIVE = ['&&', '||'];
const COMMUTATIVE = ['&', '|', '^'];
const EQUALITIES = ['==', '!='];

function operandsOf(node: Node, operator: string): Node[] {
  if (node.kind !== 'binary' || node.text !== operator) return [node];
  return node.children.flatMap((child) => operandsOf(child, operator));
}

function flattened(node: Node): Node {
  return { ...node, children: operandsOf(node, node.text) };
}

/** A metavariable among `a && $X && z` may stand for several operands. */
function withRuns(pattern: Node): Node {
  const children = pattern.children.map((each): Node =>
    each.kind === 'metavariable' ? { ...each, kind: 'ellipsis' } : each,
  );
  return { ...pattern, children };
}

export const matchBinary: Matcher = (pattern, code, env, matching) => {
  const operator = pattern.text;
  if (code.kind !== 'binary' || code.text !== operator) return NONE;
  const { commutativeBoolop, symmetricEq } = matching.options;
  const pair = (left: number): readonly Env[] =>
    andThen(matching.match(part(pattern, 0), part(code, left), env, matching), (each) =>
      matching.match(part(pattern, 1), part(code, 1 - left), each, matching),
    );
  if (symmetricEq && EQUALITIES.includes(operator)) return [...pair(0), ...pair(1)];
  const isAssociative = ASSOCIATIVE.includes(operator);
  const isCommutative = COMMUTATIVE.includes(operator) || (isAssociative && commutativeBoolop);
  const wanted = flattened(pattern);
  if (!isAssociative && !isCommutative && !wanted.children.some(({ kind }) => kind === 'ellipsis'))
    return pair(0);
  const operands = flattened(code);
  spend(matching, operands.children.length);
  if (isCommutative) return [...pair(0), ...matchInAnyOrder(wanted, operands, env, matching, true)];
  const inOrder = distinct([...pair(0), ...matchSequence(wanted, operands, env, matching)]);
  if (!isAssociative || operands.children.length <= wanted.children.length) return inOrder;
  return orElse(inOrder, () => matchSequence(withRuns(wanted), operands, env, matching));
};

/** `<... pattern ...>` looks through a whole expression, and through a statement's own expressions. */
export const matchDeep: Matcher = (pattern, code, env, matching) => {
  const inner = part(pattern, 0);
  const ways: Env[] = [];
  if (isNamedArgument(code)) return NONE;
  function visit(node: Node, isInLambda: boolean): void {
    spend(matching);
    if (node.kind === 'empty' || (node.kind === 'block' && !isInLambda)) return;
    if (
      node.kind !== 'list' &&
      node.kind !== 'keyword' &&
      (!isStatementKind(node) || node.kind === 'declare')
    )
      for (const way of matching.match(inner, node, env, matching)) ways.push(way);
    if (node.kind === 'member') visit(part(node, 0), isInLambda);
    else if (node.kind === 'keyword') visit(part(node, 1), isInLambda);
    else for (const child of node.children) visit(child, isInLambda || node.text === 'lambda');
  }
  visit(code, false);
  return distinct(ways);
};
