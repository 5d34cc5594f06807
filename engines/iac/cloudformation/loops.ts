import type { Budget } from '../evaluation/budget.js';
import { entriesOf, entryOf, itemsOf, mapping, scalar, textOf } from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';

const FOR_EACH = 'Fn::ForEach::';
/** Stands for an item that only a deployment would tell: it is no parameter, so it is unknown. */
const ANY_ITEM = 'Item';
/** In steps for each value, since the copies are all kept. */
const COPY_COST = 16;

/** The fragment with a loop's identifier replaced. `item` is undefined where it is unknown. */
function filled(fragment: Value, identifier: string, item: string | undefined): Value {
  const fill = (text: string, by: string): string =>
    text
      .replaceAll(`\${${identifier}}`, () => by)
      .replaceAll(`&{${identifier}}`, () => by.replace(/[^a-z0-9]/gi, ''));
  if (fragment.kind === 'list')
    return { ...fragment, items: fragment.items.map((each) => filled(each, identifier, item)) };
  if (fragment.kind === 'scalar' && typeof fragment.value === 'string' && item !== undefined)
    return scalar(fill(fragment.value, item), fragment.at);
  if (fragment.kind !== 'mapping') return fragment;
  if (item !== undefined && textOf(entryOf(fragment, 'Ref')) === identifier) return scalar(item, fragment.at);
  const entries = entriesOf(fragment).map(
    ([key, child]) => [fill(key, item ?? ANY_ITEM), filled(child, identifier, item)] as const,
  );
  return mapping(entries, fragment.at);
}

/** The entries of a mapping, with each `Fn::ForEach` replaced by those that it makes. */
export function unrolled(
  written: Mapping,
  resolve: (value: Value) => Value,
  budget: Budget,
): [string, Value][] {
  return [...written.entries].flatMap(([key, value]): [string, Value][] => {
    if (!key.startsWith(FOR_EACH)) return [[key, value]];
    const [identifier, collection, fragment] = itemsOf(value) ?? [];
    if (!collection || !fragment) return [];
    const items = itemsOf(resolve(collection))?.map(textOf) ?? [undefined];
    return items.slice(0, budget.instances(items.length, value.at)).flatMap((item) => {
      const made = budget.step(value.at, () => {
        budget.spendOn([fragment], COPY_COST);
        return filled(fragment, textOf(identifier) ?? '', item?.slice(0, 256));
      });
      return made.kind === 'mapping' ? unrolled(made, resolve, budget) : [];
    });
  });
}
