import { lastName } from '../syntax/node.js';
import { callBack, isCallback } from './callbacks.js';
import {
  addAnywhere,
  anyElement,
  anyKey,
  emptied,
  insert,
  keyOf,
  merge,
  readKey,
  removeKey,
  shuffled,
  writeEntry,
} from './containers.js';
import { entryOf } from './control.js';
import { membershipProofs, type Operand, proving } from './guards.js';
import type { Behaviour } from './library/behaviour.js';
import { mutatePlace } from './places.js';
import type { Argument, Call, Frame, Value } from './state.js';
import { concatenate, format } from './strings.js';
import { withStep } from './taint.js';
import {
  altered,
  cleaned,
  derived,
  isTainted,
  join,
  joinAll,
  listOf,
  mapTaints,
  reshaped,
  UNKNOWN,
  withTaints,
} from './value.js';

function manyOf(element: Value): Value {
  return reshaped(altered(listOf([]), { isLiteral: element.isLiteral }), { items: undefined, rest: element });
}

/** Reads by a key. In a table of the program's own, an attacker can only choose among what is there. */
export function lookUp(frame: Frame, container: Operand, key: Operand): Value {
  const { value } = container;
  const element = readKey(value, keyOf(key.value));
  if (!isTainted(key.value)) return element;
  const isTable =
    value.collection !== undefined || value.depth > 0 || /^[A-Z][A-Z\d_]+$/.test(lastName(container.node));
  const found = isTable
    ? element
    : withTaints(element, derived([key.value], frame.run.set.safeIndexes).taints);
  return proving(altered(found, { constant: undefined }), membershipProofs(frame, container, key));
}

function get(frame: Frame, receiver: Operand, [key, ...others]: Argument[]): Value {
  if (!key) return anyElement(receiver.value);
  const found = lookUp(frame, receiver, key);
  const isListed = receiver.value.fields?.has(String(keyOf(key.value)));
  const fallbacks = others.map((each) =>
    isCallback(each) ? (callBack(frame, each, []) ?? UNKNOWN) : each.value,
  );
  return fallbacks.length === 0 || (isListed && found.constant !== undefined)
    ? found
    : joinAll([found, ...fallbacks]);
}

/** Methods that leave a collection as it is. */
export function readCollection(
  frame: Frame,
  behaviour: Behaviour,
  receiver: Operand,
  args: Argument[],
): Value | undefined {
  const { value } = receiver;
  switch (behaviour) {
    case 'get':
      return get(frame, receiver, args);
    case 'first':
    case 'last':
      if (args.length > 0) return undefined;
      return readKey(value, behaviour === 'first' ? 0 : -1);
    case 'keys':
      return manyOf(
        value.collection === 'list' ? UNKNOWN : altered(anyKey(value), { isLiteral: value.isLiteral }),
      );
    case 'values':
      return manyOf(anyElement(value));
    case 'entries':
      return manyOf(entryOf(frame, value));
    case 'numbered':
      return manyOf(listOf([UNKNOWN, anyElement(value)]));
    case 'extended': {
      if (value.collection !== 'list' && frame.file.language !== 'go') return undefined;
      const isFlattened = (each: Argument): boolean =>
        each.isSpread || (frame.file.language !== 'go' && each.value.collection === 'list');
      const list: Value = altered(value, { collection: 'list', identity: 0, constant: undefined });
      return args.reduce(
        (all, each) => merge(all, isFlattened(each) ? each.value : listOf([each.value])),
        list,
      );
    }
    default:
      return undefined;
  }
}

function put(container: Value, [key, element]: Value[]): Value {
  if (!key) return container;
  return element ? writeEntry(container, key, element) : addAnywhere(container, key);
}

/** `add` and `insert` take a key in a map, a position in a list, or neither. */
function add(frame: Frame, container: Value, behaviour: Behaviour, values: Value[]): Value {
  const [first = UNKNOWN, second] = values;
  const { language } = frame.file;
  if (container.collection === 'builder')
    return behaviour === 'push'
      ? concatenate(frame.run, [container, ...values])
      : addAnywhere(container, derived(values));
  const takesKey = behaviour === 'insert' || language === 'java' || language === 'csharp';
  if (!second || !takesKey || values.length > 2)
    return insert(container, behaviour === 'unshift' ? 0 : Infinity, values);
  return container.collection === 'list'
    ? insert(container, keyOf(first), [second])
    : writeEntry(container, first, second);
}

function changed(frame: Frame, behaviour: Behaviour, container: Value, args: Argument[]): Value | undefined {
  const values = args.map(({ value, isSpread }) => (isSpread ? anyElement(value) : value));
  const [first = UNKNOWN, ...others] = values;
  const keepingKind = (text: Value): Value =>
    altered(text, {
      constant: undefined,
      collection: container.collection,
      type: container.type,
    });
  switch (behaviour) {
    case 'push':
    case 'unshift':
    case 'insert':
      return add(
        frame,
        args.some(({ isSpread }) => isSpread) ? shuffled(container) : container,
        behaviour,
        values,
      );
    case 'put':
      return put(container, values);
    case 'putIfAbsent':
      return join(container, put(container, values));
    case 'remove':
      return removeKey(container, args.length === 0 ? -1 : keyOf(first));
    case 'shift':
      return removeKey(container, 0);
    case 'merge':
      return args.reduce(
        (all, { keyword, value }) =>
          keyword ? writeEntry(all, altered(UNKNOWN, { constant: keyword }), value) : merge(all, value),
        container,
      );
    case 'clear':
      return args.length === 0 || first.constant === 0 ? emptied(container) : container;
    case 'shuffle':
      return shuffled(container);
    case 'write':
      return keepingKind(concatenate(frame.run, [container, ...values]));
    case 'writeFormat':
      return keepingKind(concatenate(frame.run, [container, format(frame.run, first, args.slice(1))]));
    case 'absorb':
      return addAnywhere(altered(container, { text: undefined }), derived([first, ...others]));
    default:
      return undefined;
  }
}

/** Methods that change a collection or a builder. Undefined for any other. */
export function changeCollection(
  frame: Frame,
  behaviour: Behaviour,
  call: Call,
  receiver: Operand,
  given: Argument[],
): Value | undefined {
  // A URL's query cannot move it to another host.
  const harmless = lastName(receiver.node) === 'searchParams' ? frame.run.set.safeAfterHost : 0n;
  const args = given.map((each) => {
    const value =
      isCallback(each) && behaviour === 'putIfAbsent' ? (callBack(frame, each, []) ?? UNKNOWN) : each.value;
    return {
      ...each,
      value: mapTaints(cleaned(value, harmless), (taint) => withStep(taint, frame.file, call.node)),
    };
  });
  const after = changed(frame, behaviour, receiver.value, args);
  if (!after) return undefined;
  mutatePlace(frame, receiver.node, (old) => changed(frame, behaviour, old, args) ?? old);
  const [first] = args;
  if (behaviour === 'remove') return readKey(receiver.value, first ? keyOf(first.value) : -1);
  if (behaviour === 'shift') return readKey(receiver.value, 0);
  if (behaviour === 'putIfAbsent' && first) return readKey(after, keyOf(first.value));
  return altered(after, { identity: receiver.value.identity });
}
