import type { Place } from '../../core/observation.js';
import { textOf } from '../containers/fields.js';
import type { Value } from '../value.js';
import { removedAt } from './strategic-merge.js';

type Edit = { op: 'add' | 'replace'; value: Value } | { op: 'remove'; at: Place };

const MAX_POINTER_STEPS = 64;
/** Each `copy` can double a document. */
const MAX_COPIED_NODES = 100_000;

function stepsOf(pointer: string | undefined): string[] | undefined {
  const steps = pointer?.split('/').slice(1);
  if (!steps || steps.length > MAX_POINTER_STEPS) return undefined;
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function childOf(value: Value | undefined, step: string): Value | undefined {
  if (value?.kind === 'list') return value.items.at(step === '-' ? -1 : Number(step));
  return value?.kind === 'mapping' ? value.entries.get(step) : undefined;
}

function sizeOf(value: Value): number {
  if (value.kind === 'scalar' || value.kind === 'unknown') return 1;
  const children = value.kind === 'list' ? value.items : [...value.entries.values()];
  return children.reduce((size, child) => size + sizeOf(child), 1);
}

/** Undefined when the path leads nowhere. */
function edited(value: Value, [step, ...below]: string[], edit: Edit): Value | undefined {
  if (step === undefined) return edit.op === 'remove' ? undefined : edit.value;
  if (value.kind === 'unknown') return value;
  const child = childOf(value, step);
  let change = edit;
  if (below.length > 0) {
    const inner = child && edited(child, below, edit);
    if (!inner) return undefined;
    change = { op: 'replace', value: inner };
  }
  if (value.kind === 'mapping') {
    const entries = new Map(value.entries);
    if (change.op !== 'remove') return { ...value, entries: entries.set(step, change.value) };
    return child && { ...value, entries: entries.set(step, removedAt(change.at)) };
  }
  if (value.kind !== 'list') return undefined;
  const last = change.op === 'add' ? value.items.length : value.items.length - 1;
  const index = step === '-' ? last : Number(step);
  if (!Number.isInteger(index) || index < 0 || index > last) return undefined;
  const added = change.op === 'remove' ? [] : [change.value];
  return { ...value, items: value.items.toSpliced(index, change.op === 'add' ? 0 : 1, ...added) };
}

/** Applies the operations of RFC 6902. Undefined when one does not fit the object, which fails a real build too. */
export function applyJsonPatch(object: Value, operations: Value[]): Value | undefined {
  let patched: Value | undefined = object;
  let copied = 0;
  for (const operation of operations) {
    const [op, path] = [textOf(operation, 'op'), stepsOf(textOf(operation, 'path'))];
    if (!patched || !path) return undefined;
    const [value, { at }] = [childOf(operation, 'value'), operation];
    if (op === 'remove') patched = edited(patched, path, { op, at });
    else if (op === 'add' || op === 'replace') patched = value && edited(patched, path, { op, value });
    else if (op === 'copy' || op === 'move') {
      const from = stepsOf(textOf(operation, 'from'));
      const taken: Value | undefined = from?.reduce<Value | undefined>(childOf, patched);
      copied += taken ? sizeOf(taken) : 0;
      if (!from || !taken || copied > MAX_COPIED_NODES) return undefined;
      if (op === 'move') patched = edited(patched, from, { op: 'remove', at });
      patched &&= edited(patched, path, { op: 'add', value: taken });
    } else if (op !== 'test') return undefined;
  }
  return patched;
}
