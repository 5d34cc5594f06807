import { mapping, referenceTo, type ResourceView, unknown } from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';
import type { Body } from './hcl/syntax.js';

function seenFromOutside(value: Value, address: string): Value {
  if (value.kind !== 'unknown') return value;
  const own = referenceTo(address, value.at);
  // A name made from another resource's name is not that resource; an id that is passed on still is.
  return value.pattern === undefined ? unknown(value.at, [value, own]) : { ...own, pattern: value.pattern };
}

function nestedBodies(bodies: Body[], type: string): Body[] {
  return bodies
    .flatMap(({ blocks }) => blocks)
    .flatMap((block) => {
      if (block.type === 'dynamic') return block.labels[0] === type ? block.blocks : [];
      return block.type === type ? [block] : [];
    });
}

/** A resource as expressions see it. `written` tells its blocks, which have computed attributes too, from maps. */
export function viewOf(body: Mapping, written: Body[], address: string): ResourceView {
  const entries = [...body.entries].map(([name, value]): [string, Value] => {
    if (value.kind !== 'list') return [name, seenFromOutside(value, address)];
    const nested = nestedBodies(written, name);
    if (nested.length === 0) return [name, value];
    const items = value.items.map((item) => (item.kind === 'mapping' ? viewOf(item, nested, address) : item));
    return [name, { ...value, items }];
  });
  return { ...mapping(entries, body.at, true), address };
}
