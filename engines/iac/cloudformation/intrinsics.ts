import type { Place } from '../../core/observation.js';
import { type Budget, MAX_INSTANCES } from '../evaluation/budget.js';
import { prefixLengthOf, subnetOf } from '../evaluation/subnets.js';
import {
  allOf,
  anyOf,
  areEqual,
  booleanOf,
  entryOf,
  itemsOf,
  list,
  numberOf,
  scalar,
  textOf,
  truth,
} from '../evaluation/values.js';
import { joinItems, joinText } from '../partial-text.js';
import type { Value } from '../value.js';

/** What a function can ask of its template. */
export interface Stack {
  budget: Budget;
  mappings: Value | undefined;
  /** A parameter, a pseudo parameter or a resource, as `Ref` and `Fn::Sub` name them. */
  reference(name: string, at: Place): Value;
}

/** Takes arguments that are already worked out. Undefined: the result is unknown. */
type Intrinsic = (args: Value[], at: Place, stack: Stack) => Value | undefined;

function substitute([first, variables]: Value[], at: Place, stack: Stack): Value | undefined {
  const text = textOf(first);
  if (text === undefined) return undefined;
  const parts = text.split(/\$\{([^${}]*)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith('!')) return `\${${piece.slice(1)}}`;
    const value = entryOf(variables, piece.trim()) ?? stack.reference(piece.trim(), at);
    stack.budget.spendOn([value]);
    return value;
  });
  const [only, ...others] = parts.filter((part) => part !== '');
  return typeof only === 'object' && others.length === 0 ? only : joinText(parts, at);
}

/** A key that is unknown, such as the region, does not matter where every choice gives the same. */
function findInMap([name, top, second, options]: Value[], _at: Place, stack: Stack): Value | undefined {
  let found: (Value | undefined)[] = [stack.mappings];
  for (const key of [name, top, second].map(textOf)) {
    found = found.flatMap((each) => {
      if (key !== undefined) return entryOf(each, key);
      return each?.kind === 'mapping' ? [...each.entries.values()] : undefined;
    });
    stack.budget.spend(found.length);
  }
  const [first, ...others] = found.map((each) => each ?? entryOf(options, 'DefaultValue'));
  if (first) stack.budget.spendOn(others.map(() => first));
  return first && others.every((other) => other && areEqual(first, other)) ? first : undefined;
}

function cidr([block, ...numbers]: Value[], at: Place): Value | undefined {
  const [network = '', [count, hostBits]] = [textOf(block), numbers.map(numberOf)];
  const prefix = prefixLengthOf(network);
  if (prefix === undefined || !count || hostBits === undefined || count > MAX_INSTANCES) return undefined;
  const newBits = (network.includes(':') ? 128 : 32) - hostBits - prefix;
  const subnets = Array.from({ length: count }, (_, index) => subnetOf(network, newBits, index));
  return list(
    subnets.flatMap((subnet) => (subnet ? scalar(subnet, at) : [])),
    at,
  );
}

/** CloudFormation compares scalars as text. */
function asText(value: Value): Value {
  return value.kind === 'scalar' ? scalar(textOf(value) ?? '', value.at) : value;
}

export const INTRINSICS = new Map<string, Intrinsic>(
  Object.entries({
    Ref: ([name], at, stack) => stack.reference(textOf(name) ?? '', at),
    'Fn::GetAtt': ([name], at, stack) => stack.reference(textOf(name) ?? '', at),
    'Fn::Sub': substitute,
    'Fn::Join': ([separator, parts], at) => {
      const items = itemsOf(parts);
      return separator && items && joinItems(items, separator, at);
    },
    'Fn::Select': ([index, choices]) => itemsOf(choices)?.[numberOf(index) ?? -1],
    'Fn::Split': ([separator, value], at) => {
      const [cut, text] = [textOf(separator), textOf(value)];
      if (!cut || text === undefined) return undefined;
      return list(
        text.split(cut).map((piece) => scalar(piece, value?.at ?? at)),
        at,
      );
    },
    'Fn::FindInMap': findInMap,
    'Fn::Cidr': cidr,
    'Fn::Base64': ([value], at) => {
      const text = textOf(value);
      return text === undefined ? undefined : scalar(Buffer.from(text).toString('base64'), at);
    },
    'Fn::Equals': ([a, b], at) => truth(a && b && areEqual(asText(a), asText(b)), at),
    'Fn::And': (args, at) => truth(allOf(args.map(booleanOf)), at),
    'Fn::Or': (args, at) => truth(anyOf(args.map(booleanOf)), at),
    'Fn::Not': ([operand], at) => {
      const isTrue = booleanOf(operand);
      return isTrue === undefined ? undefined : scalar(!isTrue, at);
    },
  } satisfies Record<string, Intrinsic>),
);
