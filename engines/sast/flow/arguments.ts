import { EMPTY, type Node, part } from '../syntax/node.js';
import { bindDeclared, stepped } from './binding.js';
import { anyElement, merge, readKey, writeKey } from './containers.js';
import { receiverOf } from './frames.js';
import type { Definition } from './modules/definition.js';
import type { Argument, Frame, Value } from './state.js';
import { altered, join, listOf, loosened, UNKNOWN } from './value.js';

/** What one parameter is given. Without `node`, nothing can be written back to the caller. */
export interface Passed {
  value: Value;
  node: Node | undefined;
}

export function evaluateArguments(frame: Frame, list: Node): Argument[] {
  return list.children.flatMap((child): Argument[] => {
    const isWrapped = child.kind === 'keyword' || child.kind === 'spread';
    const node = isWrapped ? part(child, child.children.length - 1) : child;
    const value = frame.run.evaluate(frame, child);
    const keyword = child.kind === 'keyword' ? part(child, 0).text : undefined;
    const isSpread = child.kind === 'spread';
    if (!isSpread || !value.items || value.own.length > 0) return [{ value, node, keyword, isSpread }];
    return value.items.map((item) => ({ value: item, node: EMPTY, keyword, isSpread: false }));
  });
}

export function parametersOf({ file, node }: Definition): Node[] {
  const receiver = receiverOf(node, file.language);
  return part(node, 1).children.filter(
    (parameter) => parameter !== receiver && part(parameter, 0).text !== 'this',
  );
}

function isBlockParameter({ file }: Definition, parameter: Node): boolean {
  return file.language === 'ruby' && file.text[parameter.start] === '&';
}

/** Whether a function can be called with that many arguments, which tells overloads apart. */
export function accepts(definition: Definition, count: number): boolean {
  const parameters = parametersOf(definition);
  const required = parameters.filter((each) => each.text === '' && part(each, 2) === EMPTY).length;
  return count >= required && (count <= parameters.length || parameters.some((each) => each.text === 'rest'));
}

function gathered(args: Argument[]): Value {
  const [only] = args;
  // Java and C# take an array in the place of variable arguments.
  if (only && args.length === 1 && only.value.collection === 'list')
    return join(listOf([only.value]), only.value);
  return args.reduce(
    (list, each) => merge(list, each.isSpread ? each.value : listOf([each.value])),
    listOf([]),
  );
}

function keyed(args: Argument[]): Value {
  const add = (map: Value, each: Argument): Value =>
    each.isSpread ? merge(map, each.value) : writeKey(map, each.keyword, each.value);
  return args.reduce(add, altered(UNKNOWN, { collection: 'map' }));
}

/** One entry for each parameter; undefined where the call leaves it out. */
export function matchArguments(definition: Definition, args: Argument[]): (Passed | undefined)[] {
  const parameters = parametersOf(definition);
  const names = new Set(parameters.map((parameter) => part(parameter, 0).text));
  const positional = args.filter(({ keyword }) => keyword === undefined);
  const spreads = positional.filter(({ isSpread }) => isSpread);
  let unclaimed = args.filter(({ keyword }) => keyword !== undefined && !names.has(keyword));
  return parameters.map((parameter): Passed | undefined => {
    const name = part(parameter, 0).text;
    if (parameter.text === 'rest') return { value: gathered(positional.splice(0)), node: undefined };
    if (parameter.text === 'keywords') return { value: keyed([...spreads, ...unclaimed]), node: undefined };
    if (isBlockParameter(definition, parameter)) return args.at(-1);
    const named = args.find(({ keyword }) => keyword === name);
    const [next] = positional;
    if (named) return named;
    if (next?.isSpread) {
      const value = next.value.collection === 'map' ? readKey(next.value, name) : anyElement(next.value);
      return {
        value: positional.slice(1).reduce((all, each) => join(all, each.value), value),
        node: undefined,
      };
    }
    if (next || definition.file.language !== 'ruby' || unclaimed.length === 0) return positional.shift();
    // Ruby gathers keywords that nothing else takes into a last, positional hash.
    const value = keyed(unclaimed);
    unclaimed = [];
    return { value, node: undefined };
  });
}

export function bindParameters(frame: Frame, values: (Value | undefined)[], isCallKnown: boolean): void {
  for (const [at, parameter] of parametersOf(frame).entries()) {
    const given = values[at];
    const fallback =
      given || part(parameter, 2) === EMPTY ? UNKNOWN : frame.run.evaluate(frame, part(parameter, 2));
    const unknown = isCallKnown
      ? fallback
      : altered(loosened(fallback), { isLiteral: false, text: undefined });
    bindDeclared(frame, parameter, given ? stepped(frame, parameter, given) : unknown);
  }
}
