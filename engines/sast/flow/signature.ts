import type { Value } from './state.js';

const numbers = new WeakMap<object, number>();
let count = 0;

export function numberOf(thing: object): number {
  const known = numbers.get(thing) ?? (count += 1);
  numbers.set(thing, known);
  return known;
}

/** Equal for values that a function would treat alike. Where their taints came from plays no part. */
export function signatureOf(value: Value | undefined): string {
  if (!value) return '-';
  let text = value.own.map((taint) => `${taint.label}:${taint.rules.toString(32)}`).join();
  if (value.constant !== undefined) text += `=${JSON.stringify(value.constant)}`;
  else if (value.text !== undefined) text += `~${JSON.stringify(value.text)}`;
  if (value.isLiteral) text += 'L';
  if (value.regex !== undefined) text += `/${JSON.stringify(value.regex)}`;
  if (value.vetted !== 0n) text += `V${value.vetted.toString(32)}`;
  if (value.collection) text += value.collection;
  if (value.type) text += `T${numberOf(value.type.node)}${value.type.isExact ? '!' : ''}`;
  if (value.pending) text += `P${numberOf(value.pending.node)}`;
  for (const { definition, home } of value.referents ?? []) {
    text += 'node' in definition ? `F${numberOf(definition.node)}` : `M${definition.path}`;
    if (home) text += `H${numberOf(home.environment.values)}`;
  }
  for (const [key, field] of value.fields ?? []) text += `{${JSON.stringify(key)}${signatureOf(field)}}`;
  if (value.items) text += `[${value.items.map(signatureOf).join(';')}]`;
  return value.rest ? `${text}<${signatureOf(value.rest)}>` : text;
}
