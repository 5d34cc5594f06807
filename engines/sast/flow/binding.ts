import { codeOf, EMPTY, type Node, part } from '../syntax/node.js';
import { anyElement, keyOf, readKey, shuffled, writeEntry } from './containers.js';
import { applyMarks, withSources } from './marking.js';
import { readMember, unlessEnumeration } from './members.js';
import { assignPlace, mutatePlace } from './places.js';
import type { Frame, Value } from './state.js';
import { rulesOf, withStep } from './taint.js';
import { typed } from './types.js';
import { altered, cleaned, isTainted, join, mapTaints, reshaped, UNKNOWN } from './value.js';

const RUST_WRAPPER = /^(?:\w+::)*[A-Z]\w*\(/;

export function stepped(frame: Frame, node: Node, value: Value): Value {
  return mapTaints(value, (taint) => withStep(taint, frame.file, node));
}

/** Go's `value, err` and `value, ok`, where only one value is known for the two. */
function goResult(frame: Frame, target: Node, value: Value, position: number): Value {
  const name = part(target, position).text;
  if (position === 0) return value;
  if (/^(?:ok|found|exists?|present)$/.test(name)) return altered(UNKNOWN, { proofs: value.proofs });
  const rest = altered(anyElement(value), { proofs: value.proofs });
  return /^err|Err$/.test(name)
    ? altered(cleaned(rest, frame.run.set.defaults), { proofs: undefined })
    : rest;
}

function bindElements(frame: Frame, target: Node, value: Value): void {
  const { file } = frame;
  const targets = target.children;
  // `Some(x)`, `Ok(x)` and `Path(x)` are taken to be `x` itself.
  if (file.language === 'rust' && targets.length === 1 && RUST_WRAPPER.test(codeOf(file, target)))
    return bind(frame, part(target, 0), value);
  const isGoCall = file.language === 'go' && value.items?.length !== targets.length;
  // A hole leaves no node, so positions cannot be counted past one.
  let isCounted = !/[[,]\s*,/.test(codeOf(file, target));
  for (const [position, each] of targets.entries()) {
    if (each.kind === 'spread') {
      const items = isCounted ? value.items?.slice(position) : undefined;
      bind(frame, part(each, 0), items ? reshaped(value, { items, identity: 0 }) : shuffled(value));
      isCounted = false;
    } else if (isGoCall) bind(frame, each, goResult(frame, target, value, position));
    else bind(frame, each, readKey(value, isCounted ? position : undefined));
  }
}

function bindFields(frame: Frame, target: Node, value: Value): void {
  const { run } = frame;
  const taken = new Set<string>();
  for (const entry of target.children) {
    if (entry.kind === 'pair') {
      const key = keyOf(run.evaluate(frame, part(entry, 0)));
      if (key !== undefined) taken.add(String(key));
      const field = key === undefined ? anyElement(value) : readMember(run, entry, value, String(key));
      bind(frame, part(entry, 1), withSources(frame, entry, field));
    } else {
      const fields = new Map([...(value.fields ?? [])].filter(([key]) => !taken.has(key)));
      bind(frame, entry.kind === 'spread' ? part(entry, 0) : entry, reshaped(value, { fields, identity: 0 }));
    }
  }
}

function bindIndex(frame: Frame, target: Node, value: Value): void {
  const { run } = frame;
  run.evaluate(frame, part(target, 0));
  const key = run.evaluate(frame, part(target, 1));
  mutatePlace(frame, part(target, 0), (container) => writeEntry(container, key, value));
}

/** A declared variable or parameter may itself be a source, unless its type rules that out. */
export function bindDeclared(frame: Frame, declaration: Node, given: Value): void {
  const { run, file } = frame;
  const [target, type] = [part(declaration, 0), part(declaration, 1)];
  const sourced = withSources(frame, target, withSources(frame, declaration, given));
  const value = typed(run, file, sourced, type);
  const checked =
    declaration.kind === 'parameter' && sourced !== given ? unlessEnumeration(run, value) : value;
  if (target.kind !== 'name') return bind(frame, target, checked);
  const harmless = isTainted(sourced) ? rulesOf(sourced.taints) & ~rulesOf(checked.taints) : 0n;
  const marked = applyMarks(
    frame,
    target,
    harmless === 0n ? checked : altered(checked, { vetted: harmless }),
  );
  assignPlace(frame, target, marked);
}

/** Gives a value to a target, taking it apart as the target does. */
export function bind(frame: Frame, target: Node, value: Value): void {
  switch (target.kind) {
    case 'declare':
      return bindDeclared(frame, target, value);
    case 'array':
      return bindElements(frame, target, withSources(frame, target, value));
    case 'object':
      return bindFields(frame, target, withSources(frame, target, value));
    case 'assign':
      return bind(frame, part(target, 0), join(value, frame.run.evaluate(frame, part(target, 1))));
    case 'index':
      return bindIndex(frame, target, value);
    case 'unary':
      return mutatePlace(frame, target, () => value);
    case 'member':
      if (part(target, 0).kind !== 'name') frame.run.evaluate(frame, part(target, 0));
      return assignPlace(frame, target, value);
    default:
      if (target !== EMPTY && target.text !== '_')
        assignPlace(frame, target, withSources(frame, target, value));
  }
}
