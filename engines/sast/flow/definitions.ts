import { EMPTY, type Node, part, type SourceFile } from '../syntax/node.js';
import { readKey } from './containers.js';
import { settle, withOtherFiles } from './doubts.js';
import { enclosing, isScript, newFrame, ownerOf } from './frames.js';
import { type Definition, isDefinition, type Target } from './modules/definition.js';
import { RESOLVERS } from './modules/index.js';
import { namesIn, outlineOf } from './modules/outline.js';
import type { Run, Value } from './state.js';
import { typed } from './types.js';
import { altered, cleaned, detached, joinAll, loosened, UNKNOWN, withParts } from './value.js';

const DECLARING = new Set(['declare', 'parameter', 'function', 'class', 'import', 'each', 'catch']);
const MAX_ATTACHMENTS = 100;
const MAX_IMPORT_DEPTH = 24;

export function referenceTo(definition: Target): Value {
  return altered(UNKNOWN, { referents: [{ definition }] });
}

/** The statement or parameter that a declared name belongs to. */
export function declaringNode(name: Node): Node {
  let node = name;
  const isDefault = (each: Node): boolean => ['pair', 'array'].includes(each.parent?.kind ?? '');
  while (node.parent && !DECLARING.has(node.kind) && (node.kind !== 'assign' || isDefault(node)))
    node = node.parent;
  return node;
}

/** Once for each unit. A value that depends on itself finds itself unknown. */
function remembered(run: Run, key: Node, work: () => Value): Value {
  const known = run.initial.get(key);
  if (known) return known;
  run.initial.set(key, UNKNOWN);
  let value: Value | undefined;
  try {
    value = detached(withOtherFiles(run, work));
    return value;
  } finally {
    if (value) run.initial.set(key, value);
    else run.initial.delete(key);
  }
}

/** An expression's value away from any one call, such as a default, a base class or an export. */
export function valueOfExpression(run: Run, file: SourceFile, node: Node): Value {
  return remembered(run, node, () => withParts(run.evaluate(newFrame(run, file, file.root), node), loosened));
}

/** Runs the declaration by itself, and then whatever the file's top level attaches to the variable. */
function runDeclaration(run: Run, file: SourceFile, statement: Node, name: Node): Value {
  const frame = newFrame(run, file, file.root);
  run.evaluate(frame, statement);
  const isTopLevel = isScript(file.language) && statement.parent === file.root;
  const attachments = isTopLevel ? (outlineOf(file).attachments.get(name.text) ?? []) : [];
  for (const attachment of attachments.slice(0, MAX_ATTACHMENTS)) run.evaluate(frame, attachment);
  return frame.activation.environment.values.get(file.names.declarationOf(name) ?? name) ?? UNKNOWN;
}

function isAssignedOnce(file: SourceFile, statement: Node, name: Node): boolean {
  return file.names.definitionOf(name) !== undefined || part(statement, 0) !== name;
}

/** What a variable holds when it is read far from where it was set. */
function initialValue(run: Run, file: SourceFile, statement: Node, name: Node): Value {
  const declared = statement.kind === 'assign' ? EMPTY : part(statement, 1);
  const given = part(statement, statement.kind === 'assign' ? 1 : 2);
  if (statement.kind === 'parameter' || given === EMPTY) return typed(run, file, UNKNOWN, declared);
  return remembered(run, name, () => {
    const value = ownerOf(statement)
      ? typed(run, file, valueOfExpression(run, file, given), declared)
      : runDeclaration(run, file, statement, name);
    // Taint in a local, or in a variable that is set again, depends on the path, which only its own function knows.
    const isSettled = isAssignedOnce(file, statement, name) && !enclosing(statement, 'function');
    return isSettled ? withParts(value, loosened) : loosened(cleaned(value, run.set.all));
  });
}

function valueOfDefinition(run: Run, definition: Definition, name: string, depth: number): Value {
  const { file, node } = definition;
  // Rust's `mod store;` stands for a file.
  if (node.kind === 'class' && node.text === 'module' && file.language === 'rust' && part(node, 2) === EMPTY)
    return valueOf(run, RESOLVERS.rust.unqualified(run.shelf, file, part(node, 0).text), name, depth + 1);
  if (node.kind === 'function' || node.kind === 'class') return referenceTo(definition);
  if (node.kind === 'each' || node.kind === 'catch') return UNKNOWN;
  if (node.kind === 'import') {
    const targets = depth < MAX_IMPORT_DEPTH ? RESOLVERS[file.language].imported(run.shelf, file, node) : [];
    return valueOf(run, targets, part(node, 1).text, depth + 1);
  }
  const isVariable = node.kind === 'declare' || node.kind === 'parameter' || node.kind === 'assign';
  const variable = isVariable ? namesIn(part(node, 0)).find((each) => each.text === name) : undefined;
  if (variable) return initialValue(run, file, node, variable);
  return node.kind === 'declare' ? UNKNOWN : valueOfExpression(run, file, node);
}

/** One member of a value that a module exports whole, which may itself be a module. */
function exportedMember(run: Run, whole: Value, key: string, depth: number): Value {
  const settled = settle(run, whole);
  const modules = (settled.referents ?? []).flatMap(({ definition }) =>
    isDefinition(definition) ? [] : definition,
  );
  if (modules.length === 0 || depth >= MAX_IMPORT_DEPTH)
    return run.readMember(settled, key) ?? readKey(settled, key);
  const targets = modules.flatMap((module) => RESOLVERS[module.from.language].member(run.shelf, module, key));
  return valueOf(run, targets, key, depth + 1);
}

/** The value of what a name was resolved to. */
export function valueOf(run: Run, targets: Target[], name: string, depth = 0): Value {
  const values = targets.map((target) => {
    if (!isDefinition(target)) return referenceTo(target);
    const value = valueOfDefinition(run, target, name, depth);
    return target.key === undefined ? value : exportedMember(run, value, target.key, depth);
  });
  return joinAll(values);
}
