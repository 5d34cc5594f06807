import { type Constant, type Kind, type Node, part, type SourceFile } from '../syntax/node.js';
import { append, nodesOfKind } from './file-index.js';

const FOLDABLE = new Set<Kind>([
  'name',
  'member',
  'binary',
  'unary',
  'template',
  'conditional',
  'cast',
  'call',
]);
const LITERALS = new Set<Kind>(['string', 'number', 'boolean', 'null']);
const MAX_DEPTH = 8;
const MAX_WRITES = 32;

/** Its declaration, or just its name where it has none. */
type Variable = Node | string;

/** For each variable, the nodes that give it a value. */
const writesByFile = new WeakMap<SourceFile, Map<Variable, Node[]>>();

function variableOf(name: Node, file: SourceFile): Variable {
  return file.names.declarationOf(name) ?? name.text;
}

function targetsOf(target: Node): Node[] {
  if (target.kind === 'name') return [target];
  return ['array', 'object', 'pair', 'spread'].includes(target.kind)
    ? target.children.flatMap(targetsOf)
    : [];
}

function writesOf(file: SourceFile): Map<Variable, Node[]> {
  let writes = writesByFile.get(file);
  if (writes) return writes;
  writesByFile.set(file, (writes = new Map()));
  const changes = nodesOfKind(file, 'unary').filter(({ text }) => /^(?:\+\+|--|&)/.test(text));
  const kinds: Kind[] = ['assign', 'declare', 'each'];
  for (const write of [...kinds.flatMap((kind) => nodesOfKind(file, kind)), ...changes]) {
    for (const target of targetsOf(part(write, 0))) append(writes, variableOf(target, file), write);
  }
  return writes;
}

function holds(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function enclosing(node: Node, kinds: Kind[], within?: Node): Node | undefined {
  let found: Node | undefined;
  for (let above = node.parent; above && above !== within; above = above.parent) {
    if (!kinds.includes(above.kind)) continue;
    found = above;
    if (!within) break;
  }
  return found;
}

/** True when no way through the statement avoids all of the writes. */
function alwaysWrites(statement: Node, writes: Node[]): boolean {
  if (writes.includes(statement)) return true;
  if (!writes.some((write) => holds(statement, write))) return false;
  if (statement.kind === 'block') return statement.children.some((each) => alwaysWrites(each, writes));
  return statement.kind === 'if' && [1, 2].every((branch) => alwaysWrites(part(statement, branch), writes));
}

/** The writes that may have given a local variable its value here. Undefined when that cannot be told. */
function reachingWrites(name: Node, file: SourceFile): Node[] | undefined {
  const variable = variableOf(name, file);
  if (typeof variable !== 'string' && variable.parent?.parent?.parent?.kind === 'class') return undefined;
  const writes = writesOf(file).get(variable);
  if (!writes || writes.length > MAX_WRITES) return undefined;
  const scope = enclosing(name, ['function']);
  if (writes.some((write) => enclosing(write, ['function']) !== scope)) return undefined;
  const earlier = writes.filter((write) => write.end <= name.start).sort((a, b) => b.start - a.start);
  for (const write of earlier) {
    let statement = write;
    while (statement.parent && !holds(statement.parent, name)) statement = statement.parent;
    if (statement.parent?.kind !== 'block' || !alwaysWrites(statement, writes)) continue;
    const limit = enclosing(name, ['loop', 'each'], statement.parent)?.end ?? name.start;
    return writes.filter((each) => each.start >= statement.start && each.end <= limit);
  }
  return undefined;
}

function writtenValue(write: Node): Node | undefined {
  if (part(write, 0).kind !== 'name') return undefined;
  if (write.kind === 'declare') return part(write, 2);
  return write.kind === 'assign' && write.text === '=' ? part(write, 1) : undefined;
}

/** The one expression that a variable holds here, if there is only one. */
export function definitionAt(name: Node, file: SourceFile): Node | undefined {
  const definition = file.names.definitionOf(name);
  if (definition) return definition;
  const [only, second] = reachingWrites(name, file) ?? [];
  return only && !second ? writtenValue(only) : undefined;
}

/** `Names.constantOf`, and also variables that are assigned again elsewhere. */
export function constantAt(code: Node, file: SourceFile, depth = 0): Constant | undefined {
  if (depth > MAX_DEPTH || !(FOLDABLE.has(code.kind) || LITERALS.has(code.kind))) return undefined;
  const constant = file.names.constantOf(code);
  if (constant !== undefined || code.kind !== 'name') return constant;
  const definition = definitionAt(code, file);
  return definition && constantAt(definition, file, depth + 1);
}

/** True for what is built from constant strings alone, whichever branches ran. */
export function isAlwaysString(start: Node, file: SourceFile): boolean {
  const seen = new Set<Node>();
  function isFixed(code: Node | undefined, mustBeString: boolean): boolean {
    if (!code || seen.size > MAX_WRITES * MAX_DEPTH) return false;
    // A loop that appends to a string comes round to the same code.
    if (seen.has(code)) return true;
    const constant = constantAt(code, file);
    if (constant !== undefined) return !mustBeString || typeof constant === 'string';
    seen.add(code);
    const [left, right, third] = code.children;
    if (code.kind === 'conditional') return isFixed(right, mustBeString) && isFixed(third, mustBeString);
    if (code.kind === 'binary')
      return /^[+*%]$/.test(code.text) && isFixed(left, mustBeString) && isFixed(right, false);
    if (code.kind === 'template')
      return code.text === '' && code.children.every((each) => isFixed(each, false));
    if (code.kind !== 'name') return false;
    const definition = file.names.definitionOf(code);
    if (definition) return isFixed(definition, mustBeString);
    const writes = reachingWrites(code, file);
    const isFixedWrite = (write: Node): boolean =>
      write.text === '+='
        ? write.children.every((each) => isFixed(each, false))
        : isFixed(writtenValue(write), mustBeString);
    return writes !== undefined && writes.every(isFixedWrite);
  }
  return isFixed(start, true);
}
