import { memoryTree } from './tree.js';

/** A value as plain data. An unknown is `?`, then its pattern with `_` for each hole, then `<references>`. */
export function plain(value) {
  if (value.kind === 'scalar') return value.value;
  if (value.kind === 'list') return [...value.items.map(plain), ...(value.isOpen ? ['...'] : [])];
  if (value.kind === 'unknown')
    return `?${value.pattern?.replaceAll('\ufffd', '_') ?? ''}${value.references ? `<${value.references}>` : ''}`;
  const entries = [...value.entries].map(([key, child]) => [key, plain(child)]);
  return Object.fromEntries(value.isOpen ? [...entries, ['...', true]] : entries);
}

export function bodiesOf(declarations) {
  return Object.fromEntries(declarations.map(({ address, body }) => [address, plain(body)]));
}

/** Reads one unit, and adds `bodies` by address and `placeOf(address, ...keys)`, which gives `path:line`. */
export async function readUnit(read, unit, files) {
  const reading = await read(unit, memoryTree(files));
  function placeOf(address, ...keys) {
    const { body } = reading.declarations.find((each) => each.address === address);
    const { at } = keys.reduce((value, key) => value.items?.[key] ?? value.entries.get(key), body);
    return `${at.path}:${at.line}`;
  }
  return { ...reading, bodies: bodiesOf(reading.declarations), placeOf };
}
