import type { Node } from '../syntax/node.js';
import { writeKey } from './containers.js';
import { declaringNode } from './definitions.js';
import { SELF } from './frames.js';
import type { Operand } from './guards.js';
import { placeOf } from './places.js';
import type { Frame, Value } from './state.js';
import { isTainted, join, reshaped, withParts } from './value.js';

/** The field in which a service keeps what it was handed, apart from its own fields. */
const DEPOSITS = '\0deposits';

/** Whether a place is reached through a field, a global, or a parameter that no caller in sight has filled. */
function outlivesCall(frame: Frame, expression: Node): boolean {
  const place = placeOf(frame, expression);
  if (!place) return false;
  const { variable, scope } = place.slot;
  if (variable === SELF) return place.keys.length > 0;
  if (typeof variable === 'string') return true;
  const { kind } = declaringNode(variable);
  // At the top level of a script, its variables are as good as local.
  if (!scope) return kind === 'import' || frame.node !== frame.file.root;
  const isCalled = frame.run.stack.some(({ node }, depth) => depth > 0 && node === scope);
  return kind === 'parameter' && !isCalled;
}

/** A long-lived object that is not known to be a collection or a text: a store, a repository, a client. */
export function isService(frame: Frame, { value, node }: Operand): boolean {
  return !value.collection && value.text === undefined && outlivesCall(frame, node);
}

/** It may be a collection after all, so iterating over it or rendering it still finds the deposit. */
export function withDeposit(service: Value, deposit: Value): Value {
  if (!isTainted(deposit)) return service;
  const known = service.fields?.get(DEPOSITS);
  return writeKey(service, DEPOSITS, known ? join(known, deposit) : deposit);
}

export function withoutDeposits(value: Value): Value {
  if (!isTainted(value)) return value;
  const inner = withParts(value, withoutDeposits);
  if (!inner.fields?.has(DEPOSITS)) return inner;
  return reshaped(inner, { fields: new Map([...inner.fields].filter(([key]) => key !== DEPOSITS)) });
}
