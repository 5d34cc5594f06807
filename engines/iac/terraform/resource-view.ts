import { mapping, referenceTo, type ResourceView, unknown } from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';
import type { Body } from './hcl/syntax.js';

function seenFromOutside(value: Value, address: string): Value {
  if (value.kind !== 'unknown') return value;
  const own = referenceTo(address, value.at);
  // A name made from another resource's name is not that resource; an id that is passed on still is.
  return value.pattern === undefined ? unknown(value.at, [value, own]) : { ...own, pattern: value.pattern };
}

/** Which of a body's entries are blocks, which have computed attributes too, and so on inside those. */
type Layout = Map<string, Layout>;

export function layoutOf(written: Body, layout: Layout = new Map()): Layout {
  for (const block of written.blocks) {
    const type = (block.type === 'dynamic' ? block.labels[0] : undefined) ?? block.type;
    const inner = layout.get(type) ?? new Map();
    layout.set(type, inner);
    for (const content of block.type === 'dynamic' ? block.blocks : [block]) layoutOf(content, inner);
  }
  return layout;
}

/** A resource as expressions see it. */
export function viewOf(body: Mapping, layout: Layout, address: string): ResourceView {
  const entries = [...body.entries].map(([name, value]): [string, Value] => {
    const inner = layout.get(name);
    if (value.kind !== 'list' || !inner) return [name, seenFromOutside(value, address)];
    const items = value.items.map((item) => (item.kind === 'mapping' ? viewOf(item, inner, address) : item));
    return [name, { ...value, items }];
  });
  return { ...mapping(entries, body.at, true), address };
}
