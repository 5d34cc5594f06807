import { booleanOf, isNull, list, mapping, numberOf, scalar, textOf } from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';
import { setOf } from './collections.js';
import { evaluateOrUnknown } from './evaluate.js';
import { type Expression, keywordOf } from './hcl/syntax.js';
import type { Scope } from './scope.js';

const PRIMITIVES = new Map<string, (value: Value) => string | number | boolean | undefined>([
  ['string', textOf],
  ['number', numberOf],
  ['bool', booleanOf],
]);

function withOptionalFields(value: Mapping, shape: Expression, scope: Scope): Value {
  if (shape.kind !== 'object') return value;
  const entries = new Map<string, Value>();
  for (const field of shape.fields) {
    const name = keywordOf(field.key) ?? '';
    const isOptional = field.value.kind === 'call' && field.value.name === 'optional';
    const [type, fallback] = isOptional && field.value.kind === 'call' ? field.value.args : [field.value];
    let given = value.entries.get(name);
    if (!given && value.isOpen) continue;
    if (fallback && (!given || isNull(given))) given = evaluateOrUnknown(fallback, scope);
    entries.set(name, given ? convert(given, type, scope) : scalar(null, value.at));
  }
  return { ...value, entries };
}

/** A variable's value as its type constraint makes it: converted, and with `optional()` defaults filled in. */
export function convert(value: Value, type: Expression | undefined, scope: Scope): Value {
  scope.budget.spend(1);
  if (value.kind === 'scalar') {
    const converted = PRIMITIVES.get(keywordOf(type) ?? '')?.(value);
    return converted === undefined || converted === value.value ? value : scalar(converted, value.at);
  }
  if (value.kind === 'unknown' || type?.kind !== 'call' || !type.args[0]) return value;
  const [inner] = type.args;
  if (value.kind === 'mapping') {
    if (type.name === 'object') return withOptionalFields(value, inner, scope);
    const entries = [...value.entries].map(([key, child]) => [key, convert(child, inner, scope)] as const);
    return mapping(entries, value.at, value.isOpen);
  }
  const items = value.items.map((item, index) =>
    convert(item, inner.kind === 'tuple' ? inner.items[index] : inner, scope),
  );
  if (type.name !== 'set') return list(items, value.at, value.isOpen);
  scope.budget.spendOn(items);
  return setOf(items, value.at, value.isOpen);
}
