import type { Node } from '../syntax/node.js';
import { bind, type Env, NONE, runOf } from './bindings.js';
import {
  distinct,
  ellipsisIn,
  isNamedEllipsis,
  type Matcher,
  type Matching,
  spend,
  andThen,
} from './matching.js';

/** `place` is the code that holds the items. */
export function matchInOrder(
  patterns: Node[],
  items: Node[],
  place: Node,
  first: Env,
  matching: Matching,
  match = matching.match,
): readonly Env[] {
  function from(next: number, at: number, env: Env): readonly Env[] {
    const pattern = patterns[next];
    if (!pattern) return at === items.length ? [env] : NONE;
    const ellipsis = ellipsisIn(pattern);
    if (!ellipsis) {
      const item = items[at];
      if (!item) return NONE;
      return andThen(match(pattern, item, env, matching), (each) => from(next + 1, at + 1, each));
    }
    const found: Env[] = [];
    const isNamed = isNamedEllipsis(ellipsis);
    for (let end = next === patterns.length - 1 ? items.length : at; end <= items.length; end += 1) {
      spend(matching, isNamed ? end - at + 1 : 1);
      const bound = isNamed
        ? bind(ellipsis.text, runOf(items.slice(at, end), place), env, matching.file)
        : [env];
      for (const each of andThen(bound, (taken) => from(next + 1, end, taken))) found.push(each);
    }
    return distinct(found);
  }
  return from(0, 0, first);
}

type Leftovers = (items: Node[], env: Env) => readonly Env[];

/** Gives each pattern an item of its own, and hands the remaining items to `leftovers`. */
function matchEach(
  patterns: Node[],
  items: Node[],
  env: Env,
  matching: Matching,
  leftovers: Leftovers,
): readonly Env[] {
  const [pattern, ...others] = patterns;
  if (!pattern) return leftovers(items, env);
  const ways = items.flatMap((item, position) =>
    andThen(matching.match(pattern, item, env, matching), (each) => {
      spend(matching, 1 + (items.length >> 4));
      return matchEach(others, items.toSpliced(position, 1), each, matching, leftovers);
    }),
  );
  return distinct(ways);
}

/** With `isOpen`, or with an ellipsis among the patterns, the code may have more items. */
export function matchInAnyOrder(
  pattern: Node,
  code: Node,
  env: Env,
  matching: Matching,
  isOpen: boolean,
): readonly Env[] {
  const ellipses = pattern.children.flatMap((item) => ellipsisIn(item) ?? []);
  const wanted = pattern.children.filter((item) => !ellipsisIn(item));
  const named = ellipses.find(isNamedEllipsis);
  return matchEach(wanted, code.children, env, matching, (rest, each) => {
    if (named) return bind(named.text, runOf(rest, code), each, matching.file);
    return isOpen || ellipses.length > 0 || rest.length === 0 ? [each] : NONE;
  });
}

/** Modifiers, bases, fields, attributes, catches: the code has at least those of the pattern. */
export const matchSubset: Matcher = (pattern, code, env, matching) =>
  pattern.children.length === 0 ? [env] : matchInAnyOrder(pattern, code, env, matching, true);

export const matchSequence: Matcher = (pattern, code, env, matching) =>
  matchInOrder(pattern.children, code.children, code, env, matching);

function isNamed(item: Node): boolean {
  return item.kind === 'keyword';
}

/** No metavariable takes one, as it would a field of a struct literal. */
export function isNamedArgument(code: Node): boolean {
  return isNamed(code) && code.parent?.parent?.kind === 'call';
}

/** Named arguments match wherever they stand, the others in order. */
export const matchArguments: Matcher = (pattern, code, env, matching) => {
  if (!pattern.children.some(isNamed)) return matchSequence(pattern, code, env, matching);
  const positional = pattern.children.filter((item) => !isNamed(item));
  return matchEach(pattern.children.filter(isNamed), code.children, env, matching, (rest, each) =>
    matchInOrder(positional, rest, code, each, matching),
  );
};
