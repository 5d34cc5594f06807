import type { Place } from '../../core/observation.js';
import { booleanOf, isNull, list, mapping, numberOf, scalar, textOf, unknown } from '../evaluation/values.js';
import { withJsonOpened } from '../partial-text.js';
import type { Mapping, Value } from '../value.js';
import { pairsOf } from './collections.js';
import { evaluateOrUnknown } from './evaluate.js';
import { type Block, keywordOf } from './hcl/syntax.js';
import { type Scope, withNames } from './scope.js';

/** What Terraform itself reads from a resource block. */
const META_ARGUMENTS = new Set([
  'count',
  'for_each',
  'depends_on',
  'provider',
  'lifecycle',
  'provisioner',
  'connection',
]);

export interface Instance {
  /** Undefined for a block without a loop, and where the key is unknown. */
  key: string | number | undefined;
  /** What follows the block's name in an address: `[0]`, `["a"]`. */
  suffix: string;
  scope: Scope;
}

/** The instances of a resource or a module call. */
export interface Expansion {
  loop: 'none' | 'count' | 'for_each';
  instances: Instance[];
}

/** What one written block makes. It is open where there may be more. */
interface Blocks {
  items: Value[];
  isOpen: boolean;
}

function withIterator(scope: Scope, name: string, fields: Record<string, Value>, at: Place): Scope {
  return withNames(scope, [[name, mapping(Object.entries(fields), at)]]);
}

function countedInstances(count: Value, scope: Scope, at: Place): Instance[] {
  // Before 0.12, a boolean was a count.
  const number = numberOf(count) ?? (booleanOf(count) === undefined ? undefined : Number(booleanOf(count)));
  if (number === undefined)
    return [
      { key: undefined, suffix: '[0]', scope: withIterator(scope, 'count', { index: unknown(at) }, at) },
    ];
  return Array.from({ length: scope.budget.instances(number, at) }, (_, index) => ({
    key: index,
    suffix: `[${index}]`,
    scope: withIterator(scope, 'count', { index: scalar(index, at) }, at),
  }));
}

function limitedPairs(collection: Value, scope: Scope, at: Place): ReturnType<typeof pairsOf> {
  if (isNull(collection)) return [];
  const pairs = pairsOf(collection.kind === 'scalar' ? unknown(at) : collection);
  scope.budget.spend(pairs.length * (4 + scope.names.size));
  return pairs.slice(0, scope.budget.instances(pairs.length, at));
}

function keyedInstances(collection: Value, scope: Scope, at: Place): Instance[] {
  let unknownKeys = 0;
  return limitedPairs(collection, scope, at).map((pair) => {
    const key = collection.kind === 'list' ? pair.value : pair.key;
    const inner = withIterator(scope, 'each', { key, value: pair.value }, at);
    const name = textOf(key);
    if (name !== undefined) return { key: name, suffix: `[${JSON.stringify(name)}]`, scope: inner };
    unknownKeys += 1;
    return { key: undefined, suffix: unknownKeys === 1 ? '[*]' : `[*${unknownKeys}]`, scope: inner };
  });
}

/** A loop over something unknown gives one instance, in which what the loop sets is unknown. */
export function expand(block: Block, scope: Scope): Expansion {
  const [count, forEach] = [block.attributes.get('count'), block.attributes.get('for_each')];
  if (count)
    return { loop: 'count', instances: countedInstances(evaluateOrUnknown(count, scope), scope, count.at) };
  if (!forEach) return { loop: 'none', instances: [{ key: undefined, suffix: '', scope }] };
  return {
    loop: 'for_each',
    instances: keyedInstances(evaluateOrUnknown(forEach, scope), scope, forEach.at),
  };
}

/** The value of a whole resource or module call, given the value of each instance. */
export function gather({ loop, instances }: Expansion, values: Value[], at: Place): Value {
  if (loop === 'none') return values[0] ?? unknown(at);
  if (instances.some(({ key }) => key === undefined)) return unknown(at, values);
  if (loop === 'count') return list(values, at);
  return mapping(
    instances.map(({ key }, index) => [String(key), values[index] ?? unknown(at)]),
    at,
  );
}

function dynamicBlocks(block: Block, type: string, scope: Scope): Blocks {
  const forEach = block.attributes.get('for_each');
  const content = block.blocks.find((each) => each.type === 'content');
  if (!forEach || !content) return { items: [], isOpen: true };
  const iterator = keywordOf(block.attributes.get('iterator')) ?? type;
  const pairs = limitedPairs(evaluateOrUnknown(forEach, scope), scope, forEach.at);
  const items = pairs.map(({ key, value }) => ({
    ...evaluateBlock(content, withIterator(scope, iterator, { key, value }, block.at)),
    at: block.at,
  }));
  return { items, isOpen: pairs.some(({ isCertain }) => !isCertain) };
}

function evaluateBlock(block: Block, scope: Scope, skipped?: Set<string>): Mapping {
  const body = mapping([], block.at);
  scope.budget.spend(1 + block.blocks.length);
  for (const [name, expression] of block.attributes) {
    if (skipped?.has(name)) continue;
    const value = evaluateOrUnknown(expression, scope);
    scope.budget.spendOn([value]);
    if (!isNull(value)) body.entries.set(name, withJsonOpened(value));
  }
  const nested = new Map<string, Blocks[]>();
  for (const child of block.blocks) {
    const type = (child.type === 'dynamic' ? child.labels[0] : undefined) ?? child.type;
    if (skipped?.has(type)) continue;
    const make = (): Blocks =>
      child.type === 'dynamic'
        ? dynamicBlocks(child, type, scope)
        : { items: [evaluateBlock(child, scope)], isOpen: false };
    const made = scope.budget.deeper(child.at, make) ?? { items: [], isOpen: true };
    if (!nested.get(type)?.push(made)) nested.set(type, [made]);
  }
  for (const [type, groups] of nested) {
    const [items, isOpen] = [groups.flatMap((group) => group.items), groups.some((group) => group.isOpen)];
    if (items.length > 0 || isOpen) body.entries.set(type, list(items, items[0]?.at ?? block.at, isOpen));
  }
  return body;
}

/** An attribute that is null is left out, as Terraform treats it. */
export function evaluateResource(block: Block, scope: Scope): Mapping {
  return evaluateBlock(block, scope, META_ARGUMENTS);
}
