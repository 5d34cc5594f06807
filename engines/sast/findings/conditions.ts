import { type Node, part } from '../syntax/node.js';
import { calleeOf, expressionsIn } from './steps.js';

/** A test, and how it came out on the way to some code. */
export interface Outcome {
  test: Node;
  isTrue: boolean;
}

const EXITS = /^(?:abort|raise|fail|exit|panic)$/;

/** The single tests within a condition. Those of `a || b` each count, although only one of them need hold. */
function outcomesOf(test: Node, isTrue: boolean): Outcome[] {
  if (test.kind === 'unary') return outcomesOf(part(test, 0), test.text === '!' ? !isTrue : isTrue);
  const isJoined = test.kind === 'binary' && (test.text === '&&' || test.text === '||');
  return isJoined ? test.children.flatMap((each) => outcomesOf(each, isTrue)) : [{ test, isTrue }];
}

function leaves(block: Node): boolean {
  const last = block.children.at(-1);
  if (!last) return false;
  if (last.kind === 'call') return EXITS.test(calleeOf(last).name);
  return last.kind === 'return' || last.kind === 'throw' || last.kind === 'continue' || last.kind === 'break';
}

/** As in `if sort not in columns: sort = "id"`. */
function replacesTested(choice: Node): boolean {
  const tested = new Set(expressionsIn(part(choice, 0)).map(({ text }) => text));
  return part(choice, 1).children.some((statement) => {
    const target = part(statement, 0);
    const isReplaced = statement.kind === 'assign' && statement.text === '=' && target.kind === 'name';
    const keepsOld = expressionsIn(part(statement, 1)).some(({ text }) => text === target.text);
    return isReplaced && tested.has(target.text) && !keepsOld;
  });
}

function outcomesAfter(statement: Node): Outcome[] {
  if (statement.kind !== 'if') return [];
  const isPassed = leaves(part(statement, 1)) || replacesTested(statement);
  if (isPassed) return outcomesOf(part(statement, 0), false);
  return leaves(part(statement, 2)) ? outcomesOf(part(statement, 0), true) : [];
}

/** The tests in whose branches a node lies. */
export function outcomesAround(start: Node): Outcome[] {
  const outcomes: Outcome[] = [];
  for (let node = start; node.parent; node = node.parent) {
    const { parent } = node;
    const isChoice = parent.kind === 'if' || parent.kind === 'conditional';
    if (isChoice && part(parent, 0) !== node)
      outcomes.push(...outcomesOf(part(parent, 0), part(parent, 1) === node));
  }
  return outcomes;
}

/** Those, and the earlier tests whose other branch leaves or replaces the value. */
export function outcomesBefore(start: Node): Outcome[] {
  const outcomes = outcomesAround(start);
  for (let node = start; node.parent; node = node.parent) {
    const { kind, children } = node.parent;
    if (kind === 'block') outcomes.push(...children.slice(0, children.indexOf(node)).flatMap(outcomesAfter));
  }
  return outcomes;
}
