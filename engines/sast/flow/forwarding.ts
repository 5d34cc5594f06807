import { EMPTY } from '../syntax/node.js';
import { matchArguments } from './arguments.js';
import { isDefinition } from './modules/definition.js';
import type { Argument, Call, Value } from './state.js';
import { UNKNOWN } from './value.js';

/** Calls that hand a function the arguments that follow it, and how many of those they keep for themselves. */
const FORWARDERS = new Map([
  ['submit', 0],
  ['to_thread', 0],
  ['run_in_executor', 0],
  ['setImmediate', 0],
  ['setTimeout', 1],
]);

function passed(value: Value, keyword?: string): Argument {
  return { value, keyword, node: EMPTY, isSpread: false };
}

/** Python's `Thread(target=f, args=(…), kwargs={…})`. Undefined unless both are spelled out. */
function packedArguments({ args }: Call): Argument[] | undefined {
  const [positional, named] = ['args', 'kwargs'].map((name) => args.find(({ keyword }) => keyword === name));
  if (!positional && !named) return undefined;
  if (positional && !positional.value.items) return undefined;
  if (named && (!named.value.fields || named.value.rest || named.value.own.length > 0)) return undefined;
  return [
    ...(positional?.value.items ?? []).map((value) => passed(value)),
    ...[...(named?.value.fields ?? [])].map(([keyword, value]) => passed(value, keyword)),
  ];
}

function followingArguments({ name, args }: Call, callback: Argument): Argument[] | undefined {
  const kept = FORWARDERS.get(name);
  return kept === undefined ? undefined : args.slice(args.indexOf(callback) + 1 + kept);
}

/** What each parameter of a function gets from a call that runs it later, if the call shows that. */
export function forwardedTo(callback: Argument, call: Call): Value[] | undefined {
  const args = call.name === 'Thread' ? packedArguments(call) : followingArguments(call, callback);
  const definition = callback.value.referents?.[0]?.definition;
  if (!args || !definition || !isDefinition(definition)) return undefined;
  return matchArguments(definition, args).map((each) => each?.value ?? UNKNOWN);
}
