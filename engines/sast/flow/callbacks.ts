import { EMPTY, part } from '../syntax/node.js';
import { parametersOf } from './arguments.js';
import { elementOf, entryOf } from './control.js';
import { anyElement, shuffled } from './containers.js';
import { settle, withOtherFiles } from './doubts.js';
import { fork, joinEnvironments } from './environment.js';
import { runClosure } from './bodies.js';
import { invoke } from './invocation.js';
import type { Behaviour } from './library/behaviour.js';
import { isDefinition } from './modules/definition.js';
import type { Argument, Call, Frame, Value } from './state.js';
import { altered, derived, isTainted, join, joinAll, listOf, reshaped, UNKNOWN } from './value.js';

/** Calls whatever function a value is, though maybe never. Undefined if it is none, or is not followed. */
export function callBack(
  frame: Frame,
  { value, node }: Pick<Argument, 'value' | 'node'>,
  given: Value[],
): Value | undefined {
  const { run, activation } = frame;
  const isBusy = given.some(isTainted);
  const callback = value.pending && isBusy ? withOtherFiles(run, () => settle(run, value)) : value;
  const results = (callback.referents ?? []).flatMap(({ definition, home, self }) => {
    if (
      !isDefinition(definition) ||
      definition.node.kind !== 'function' ||
      part(definition.node, 2) === EMPTY
    )
      return [];
    const [only] = given;
    // A Ruby block takes a pair apart.
    const isSpread =
      frame.file.language === 'ruby' && parametersOf(definition).length > 1 && given.length === 1;
    const values = isSpread && only ? (only.items ?? [only, only]) : given;
    if (home)
      return runClosure(frame, definition, home, { values: [...values], self, isCertain: false }) ?? [];
    // A function that stands by itself is an entry of its own, unless it is handed taint or may change a global.
    if (!isBusy && activation.globals.size === 0 && definition.node.text !== 'lambda') return [];
    const args = parametersOf(definition).map((_, at) => ({
      value: values[at] ?? UNKNOWN,
      node: EMPTY,
      keyword: undefined,
      isSpread: false,
    }));
    const before = fork(activation.environment);
    const invoked = invoke(frame, definition, { self }, { node, name: '', receiver: undefined, args });
    activation.environment = joinEnvironments(run, before, activation.environment);
    return invoked?.result ?? [];
  });
  return results.length > 0 ? joinAll(results) : undefined;
}

export function isCallback({ value, node }: Argument): boolean {
  return (
    node.kind === 'function' ||
    !!value.referents?.some(
      ({ definition }) => isDefinition(definition) && definition.node.kind === 'function',
    )
  );
}

function elementsFor(frame: Frame, receiver: Value): Value[] {
  const { language } = frame.file;
  if (receiver.collection !== 'map') return [anyElement(receiver)];
  const [key, element] = [elementOf(frame, EMPTY, receiver, true), anyElement(receiver)];
  if (language === 'java') return [key, element];
  return language === 'javascript' || language === 'typescript' ? [element, key] : [entryOf(frame, receiver)];
}

/** `forEach`, `map`, `then` and their kin. */
export function iterate(frame: Frame, behaviour: Behaviour, receiver: Value, call: Call): Value | undefined {
  const callback = call.args.find((each) => isCallback(each) || each.value.pending);
  if (!callback) return undefined;
  const result = callBack(frame, callback, behaviour === 'pipe' ? [receiver] : elementsFor(frame, receiver));
  for (const other of call.args) if (other !== callback && isCallback(other)) callBack(frame, other, []);
  if (!result) return undefined;
  if (behaviour === 'pipe') return result;
  const others = derived(call.args.filter((each) => each !== callback).map(({ value }) => value));
  if (behaviour === 'each') return join(altered(shuffled(receiver), { identity: 0 }), others);
  return reshaped(altered(listOf([]), { isLiteral: result.isLiteral }), {
    items: undefined,
    rest: result,
    own: others.taints,
  });
}
