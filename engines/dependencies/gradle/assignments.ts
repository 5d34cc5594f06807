import { isGroup, isMark, isString, type Node, splitAt } from '../../core/formats/outline.js';
import { evaluate, referenceIn, UNKNOWN, type Variables } from './values.js';

const KEYWORDS = new Set([
  'def',
  'val',
  'var',
  'String',
  'final',
  'const',
  'private',
  'internal',
  'static',
  'public',
  'Map',
  'List',
]);
const PROPERTY_HOLDERS = new Set(['ext', 'extra']);
const BRANCHES = new Set(['if', 'else', 'when', 'switch']);

interface Assignment {
  name: string | undefined;
  value: Node[];
}

function mentionsHolder(nodes: Node[]): boolean {
  return nodes.some(({ kind, text }) => kind === 'word' && PROPERTY_HOLDERS.has(text));
}

/** `set("name", value)` on the extra properties, or Kotlin's `val name by extra(value)`. */
function assignmentByCall(statement: Node[], inHolder: boolean): Assignment | undefined {
  const [callee, call] = statement.slice(-2);
  if (!call || !(inHolder || mentionsHolder(statement))) return undefined;
  if (callee?.text === 'extra' && statement[0]?.text === 'val')
    return { name: statement[1]?.text, value: call.children };
  const [[key] = [], value] = splitAt(call.children, ',');
  const isSet = callee?.text === 'set' && isGroup(call, '(') && isString(key);
  return isSet && value ? { name: key?.text, value } : undefined;
}

function assignmentIn(statement: Node[], blocks: string[], variables: Variables): Assignment | undefined {
  const inHolder = blocks.some((block) => PROPERTY_HOLDERS.has(block));
  const equals = statement.findIndex((node) => isMark(node, '='));
  if (equals === -1) return assignmentByCall(statement, inHolder);
  const [target, value] = [statement.slice(0, equals), statement.slice(equals + 1)];
  if (KEYWORDS.has(target[0]?.text ?? '')) {
    const [untyped = []] = splitAt(target, ':');
    return { name: untyped.at(-1)?.text, value };
  }
  const name = referenceIn(target);
  // Inside other blocks, `version = …` configures a plugin or a task, not a variable.
  const isVariable = blocks.every((block) => BRANCHES.has(block) || /^(?:all|sub)projects$/.test(block));
  const isReassigned = name !== 'version' && name !== 'group' && variables.has(name ?? '');
  return inHolder || mentionsHolder(target) || isVariable || isReassigned ? { name, value } : undefined;
}

/** `versions += [a: '1.0']` sets `versions.a`. What is added to a string or a list makes it unknown. */
function append(target: Node[], added: Node[], variables: Variables): void {
  const name = referenceIn(target);
  if (name === undefined || !variables.has(name)) return;
  const entries = isGroup(added[0], '[') ? evaluate(added, variables) : UNKNOWN;
  if (entries instanceof Map) for (const [key, value] of entries) variables.set(`${name}.${key}`, value);
  else variables.set(name, UNKNOWN);
}

/** Records what a statement assigns. `blocks` are the words that head the blocks around it. */
export function assign(statement: Node[], blocks: string[], variables: Variables): void {
  const plus = statement.findIndex((node, at) => isMark(node, '+') && isMark(statement[at + 1], '='));
  if (plus !== -1) return append(statement.slice(0, plus), statement.slice(plus + 2), variables);
  const assignment = assignmentIn(statement, blocks, variables);
  if (assignment?.name === undefined) return;
  const { name } = assignment;
  let value = evaluate(assignment.value, variables);
  const isDisputed =
    !KEYWORDS.has(statement[0]?.text ?? '') && variables.has(name) && variables.get(name) !== value;
  if (isDisputed && blocks.some((block) => BRANCHES.has(block))) value = UNKNOWN;
  variables.set(name, value);
  // A constant of `object Versions` is also `Versions.name`.
  const owners = blocks.filter((_block, at) => blocks[at - 1] === 'object' || blocks[at - 1] === 'class');
  if (owners.length > 0) variables.set([...owners, name].join('.'), value);
}
