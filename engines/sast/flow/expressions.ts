import { EMPTY, type Node, part } from '../syntax/node.js';
import { callBack } from './callbacks.js';
import { dispatch } from './calls.js';
import { lookUp } from './collection-calls.js';
import { keyOf, merge, readKey, shuffled, writeEntry } from './containers.js';
import { declaringNode, referenceTo } from './definitions.js';
import { settle, withOtherFiles } from './doubts.js';
import { fork } from './environment.js';
import { foldStringMethod, truthOf } from './folding.js';
import { enclosing, ownerOf } from './frames.js';
import { asCondition, assume, negated } from './guards.js';
import { readMember } from './members.js';
import { hasModifier } from './modules/outline.js';
import { assignPlace, isStaticField } from './places.js';
import type { Frame, Value } from './state.js';
import { concatenate } from './strings.js';
import { BLOCK } from './summaries.js';
import { harmlessFor, typed } from './types.js';
import { altered, cleaned, constant, derived, isTainted, listOf, reshaped, UNKNOWN } from './value.js';
import { readName } from './variables.js';

const SAME_VALUE = new Set(['await', '&', '*', 'go', 'defer', 'unsafe', '<-']);

/** In Ruby, a name that is no variable is a call. */
export function evaluateName(frame: Frame, node: Node): Value {
  const { file } = frame;
  if (file.language !== 'ruby' || !/^[a-z_]/.test(node.text) || node.text === 'self')
    return readName(frame, node);
  const declaration = file.names.declarationOf(node);
  if (declaration && declaringNode(declaration).kind !== 'function') return readName(frame, node);
  // What a rule names as a source, such as `params`, comes from the framework.
  if (!declaration && frame.marks.byNode.get(node)?.sources.length) return readName(frame, node);
  const value = dispatch(frame, { node, name: node.text, receiver: undefined, args: [] }, () =>
    readName(frame, node),
  );
  return frame.activation.environment.values.get(`:${node.text}`) ?? value;
}

function isGetter(value: Value): boolean {
  return !!value.referents?.some(
    ({ definition }) =>
      'node' in definition && hasModifier(definition.node, 'get', 'property', 'cached_property'),
  );
}

export function evaluateMember(frame: Frame, node: Node): Value {
  const { run } = frame;
  if (isStaticField(frame, node)) return readName(frame, part(node, 1));
  const object = run.evaluate(frame, part(node, 0));
  const name = part(node, 1).text;
  if (/^\d+$/.test(name)) return readKey(object, Number(name));
  const behaviour = object.fields?.has(name) ? undefined : run.library.methods.get(name);
  if (typeof object.constant === 'string' && behaviour === 'number') {
    const length = foldStringMethod(name, object.constant, []);
    if (length !== undefined) return constant(length);
  }
  if (/^(?:[lL]ength|Count|size)$/.test(name) && behaviour === 'number')
    return derived([object], run.set.safeNumbers);
  const value = cleaned(
    readMember(run, node, object, name),
    object.fields?.has(name) ? 0n : run.set.assignmentsOnly,
  );
  if (!isGetter(value)) return value;
  return dispatch(
    frame,
    { node, name, receiver: { value: object, node: part(node, 0) }, args: [] },
    () => value,
  );
}

/** `a[1:]` and `a[1:3]`. Of a range in any other notation, the bounds are not worked out. */
function slice(frame: Frame, object: Value, range: Node): Value {
  frame.run.evaluate(frame, range);
  const indexEnd = range.parent?.end ?? 0;
  const [, start, end] =
    /\[(\d*):(\d*)\]$/.exec(frame.file.text.slice(Math.max(0, indexEnd - 16), indexEnd)) ?? [];
  const [from, to] = [Number(start), end ? Number(end) : undefined];
  const isKnown = start !== undefined;
  if (isKnown && typeof object.constant === 'string') return constant(object.constant.slice(from, to));
  if (isKnown && object.items) return reshaped(object, { items: object.items.slice(from, to), identity: 0 });
  return object.collection ? altered(shuffled(object), { identity: 0 }) : derived([object]);
}

export function evaluateIndex(frame: Frame, node: Node): Value {
  const { run } = frame;
  const [objectNode, keyNode] = [part(node, 0), part(node, 1)];
  const written = run.evaluate(frame, objectNode);
  if (/^(?:slice|range_expression|\.\.)$/.test(keyNode.text) && keyNode.kind !== 'string')
    return slice(frame, written, keyNode);
  const key = run.evaluate(frame, keyNode);
  const position = keyOf(key);
  if (typeof written.constant === 'string' && typeof position === 'number' && !isTainted(written)) {
    const character = written.constant.at(position);
    return character === undefined ? UNKNOWN : constant(character);
  }
  if (typeof position === 'string') return readMember(run, node, written, position);
  const object =
    written.pending && isTainted(key) ? withOtherFiles(run, () => settle(run, written)) : written;
  return lookUp(frame, { value: object, node: objectNode }, { value: key, node: keyNode });
}

export function evaluateArray(frame: Frame, node: Node): Value {
  const collection = node.text === 'set' ? 'set' : 'list';
  const values = node.children.map((child) => frame.run.evaluate(frame, child));
  if (node.children.every(({ kind }) => kind !== 'spread')) return listOf(values, collection);
  const add = (list: Value, value: Value, at: number): Value =>
    merge(list, part(node, at).kind === 'spread' ? value : listOf([value]));
  return values.reduce(add, listOf([], collection));
}

export function evaluatePair(frame: Frame, node: Node): Value {
  const key = frame.run.evaluate(frame, part(node, 0));
  const empty: Value = altered(UNKNOWN, { collection: 'map', isLiteral: true });
  return writeEntry(empty, key, frame.run.evaluate(frame, part(node, 1)));
}

export function evaluateObject(frame: Frame, node: Node): Value {
  const entries = node.children.map((child) => frame.run.evaluate(frame, child));
  const empty: Value = altered(UNKNOWN, { collection: 'map', isLiteral: true });
  const isPlain = (entry: Value, at: number): boolean =>
    part(node, at).kind === 'pair' && !entry.rest && entry.own.length === 0;
  if (!entries.every(isPlain)) return entries.reduce((all, entry) => merge(all, entry), empty);
  const fields = new Map(entries.flatMap((entry) => [...(entry.fields ?? [])]));
  return reshaped(empty, { fields, isLiteral: entries.every((entry) => entry.isLiteral) });
}

export function evaluateTemplate(frame: Frame, node: Node): Value {
  const text = concatenate(
    frame.run,
    node.children.map((child) => frame.run.evaluate(frame, child)),
  );
  return node.text === '' ? text : derived([text]);
}

export function evaluateRegex(frame: Frame, node: Node): Value {
  const [, source, flags = ''] = /^(?:\/|%r.)([^]*)[^a-z]([a-z]*)$/.exec(node.text) ?? [];
  const changesMeaning = frame.file.language === 'ruby' ? flags.includes('x') : flags.includes('m');
  return altered(UNKNOWN, { isLiteral: true, regex: changesMeaning ? '.*' : source });
}

export function evaluateCast(frame: Frame, node: Node): Value {
  const { run, file } = frame;
  const value = run.evaluate(frame, part(node, 1));
  // TypeScript's `as` converts nothing.
  if (file.language === 'typescript') return value;
  const isConversion =
    harmlessFor(run, file, part(node, 0)) !== 0n &&
    value.constant !== undefined &&
    !Number.isInteger(value.constant);
  return isConversion ? UNKNOWN : typed(run, file, value, part(node, 0));
}

function evaluateYield(frame: Frame, node: Node, value: Value): Value {
  const block = frame.activation.environment.values.get(BLOCK);
  if (frame.file.language === 'ruby')
    return (
      (block &&
        callBack(
          frame,
          { value: block, node },
          part(node, 0).text === 'tuple' ? [...(value.items ?? [])] : [value],
        )) ??
      derived([value])
    );
  // A generator's result is the sequence of all that it yields.
  frame.exits.push({
    environment: fork(frame.activation.environment),
    value: shuffled(listOf([value])),
    node,
  });
  return UNKNOWN;
}

export function evaluateUnary(frame: Frame, node: Node): Value {
  const { run, file } = frame;
  const value = run.evaluate(frame, part(node, 0));
  // A deferred closure also sees the variables as the function leaves them.
  const deferred = node.text === 'defer' ? part(part(node, 0), 0) : EMPTY;
  if (deferred.kind === 'function') frame.activation.uncalled.add(deferred);
  if (SAME_VALUE.has(node.text)) return value;
  if (node.text.startsWith('yield')) return evaluateYield(frame, node, value);
  if (node.text === '?') {
    assume(frame, altered(value, { constant: undefined }), true);
    return value;
  }
  if (node.text === '!') {
    const truth = truthOf(value.constant, file.language);
    if (truth !== undefined) return constant(!truth);
    return altered(derived([value], run.set.safeBooleans), {
      doubts: undefined,
      proofs: negated(asCondition(frame, { value, node: part(node, 0) }).proofs),
    });
  }
  if (node.text === '-' && typeof value.constant === 'number') return constant(-value.constant);
  const result = node.text === 'typeof' ? UNKNOWN : derived([value], run.set.safeNumbers);
  if (node.text === '++' || node.text === '--') assignPlace(frame, part(node, 0), result);
  return result;
}

/** A function within a function shares its variables. Any other is called with none. */
export function evaluateFunction(frame: Frame, node: Node): Value {
  const { file, activation } = frame;
  const definition = { file, node };
  if (!enclosing(node, 'function') || frame.node === file.root) return referenceTo(definition);
  activation.closuresMade += 1;
  if (!activation.runs.has(node)) activation.uncalled.add(node);
  return altered(UNKNOWN, { referents: [{ definition, home: activation }] });
}

export function evaluateClass(frame: Frame, node: Node): Value {
  const isLocal = !!enclosing(node, 'function');
  for (const member of part(node, 2).children) {
    const isCode = member.kind !== 'function' && (member.kind !== 'declare' || part(member, 2) !== EMPTY);
    if (isCode || (isLocal && ownerOf(member))) frame.run.evaluate(frame, member);
  }
  return referenceTo({ file: frame.file, node });
}
