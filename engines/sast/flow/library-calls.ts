import { codeOf, EMPTY, type Language, lastName, part } from '../syntax/node.js';
import { iterate } from './callbacks.js';
import { check } from './check-calls.js';
import { changeCollection, readCollection } from './collection-calls.js';
import { addAnywhere, anyElement, keyOf, merge, writeEntry, writeKey } from './containers.js';
import { leave, mayThrow } from './control.js';
import { foldStringMethod } from './folding.js';
import { type Operand, proofOf, proving, regexOf, vet } from './guards.js';
import { type Behaviour, type Collection, functionKey } from './library/behaviour.js';
import { mutatePlace } from './places.js';
import { readProperty } from './properties.js';
import { isService, withDeposit } from './services.js';
import type { Argument, Call, Frame, Value } from './state.js';
import { concatenate, format } from './strings.js';
import { stripped } from './stripping.js';
import { withStep } from './taint.js';
import { harmlessFor } from './types.js';
import { callLookup, callUnknown, fill, isStatic } from './unknown-calls.js';
import {
  altered,
  cleaned,
  constant,
  derived,
  detached,
  isTainted,
  listOf,
  mapTaints,
  UNKNOWN,
} from './value.js';

const CONSTRUCTORS = /^(?:new|with_capacity|default|from|from_iter)$/;
/** By convention, these fetch a stored record. */
const SEARCHING =
  /^(?:[fF]etch|[lL]ookup|[lL]ist|[cC]ount|[eE]xists|[fF]ind(?!all|iter|All$|String|Submatch)|[gG]et(?:del|_?[bB]y|One|All))/;
/** Verbs that collections share with repositories, caches and clients. */
const STORING = /^(?:add|insert|put|set|store|update|merge|replace|write)$/i;
/** A digest is as harmless as a number. */
const DIGEST = /^(?:get|compute|to)?_?(?:md5|sha\d+|hexdigest)(?:_?(?:hex|hash|sum))?$/i;
/** Conversions that throw unless the whole text is a number, so that the code after them may trust the text. */
const STRICT_CONVERSIONS: Partial<Record<Language, RegExp>> = {
  python: /^(?:int|float|UUID)$/,
  ruby: /^(?:Integer|Float)$/,
  java: /^(?:parse(?:Int|Long|Double)|fromString)$/,
  csharp: /^(?:Parse|ToInt\d+)$/,
};
const NOTHING: Operand = { value: UNKNOWN, node: EMPTY };

function folded(call: Call, receiver: Value | undefined, args: Argument[]): Value | undefined {
  const constants = args.flatMap(({ value }) =>
    value.constant === undefined || isTainted(value) ? [] : [value.constant],
  );
  if (typeof receiver?.constant !== 'string' || isTainted(receiver) || constants.length < args.length)
    return undefined;
  const result = foldStringMethod(call.name, receiver.constant, constants);
  return result === undefined ? undefined : constant(result);
}

function mapOf(values: Value[]): Value {
  let map: Value = altered(UNKNOWN, { collection: 'map', isLiteral: true });
  for (let at = 0; at < values.length; at += 2)
    map = writeEntry(map, values[at] ?? UNKNOWN, values[at + 1] ?? UNKNOWN);
  return map;
}

/** A new collection with the contents of the arguments. A number among them is only a capacity. */
export function newCollection(frame: Frame, collection: Collection, args: Argument[]): Value {
  const given = args.filter(
    ({ value, keyword }) => keyword !== undefined || typeof value.constant !== 'number',
  );
  if (collection === 'builder')
    return altered(
      concatenate(
        frame.run,
        given.map(({ value }) => value),
      ),
      {
        constant: undefined,
        collection,
      },
    );
  const empty: Value =
    collection === 'map' ? altered(UNKNOWN, { collection, isLiteral: true }) : listOf([], collection);
  return given.reduce((all, { value, keyword, node }) => {
    if (keyword !== undefined) return writeKey(all, keyword, value);
    // C# lists what goes in between braces.
    const isListed =
      frame.file.language === 'csharp' && /^\s*[,}]/.test(frame.file.text.slice(node.end, node.end + 40));
    if (collection !== 'map') return merge(all, isListed ? listOf([value]) : value);
    if (value.collection !== 'list') return merge(all, value);
    const pairs = isListed ? [value] : (value.items ?? [anyElement(value)]);
    return pairs.reduce(
      (map, pair) =>
        pair.items?.[0] && pair.items[1]
          ? writeEntry(map, pair.items[0], pair.items[1])
          : addAnywhere(map, pair),
      all,
    );
  }, empty);
}

function compute(
  frame: Frame,
  behaviour: Behaviour,
  call: Call,
  receiver: Operand,
  args: Argument[],
): Value | undefined {
  const { run, file } = frame;
  const { value } = receiver;
  const values = [value, ...args.map((each) => each.value)];
  switch (behaviour) {
    case 'number':
      if (receiver.node.kind === 'name' && STRICT_CONVERSIONS[file.language]?.test(call.name))
        vet(frame, receiver.node, run.set.safeNumbers & run.set.defaults);
      return altered(derived(values, run.set.safeNumbers), { doubts: undefined });
    case 'same':
      return value;
    case 'copy':
      return args.length === 0 ? detached(value) : undefined;
    case 'format': {
      // A locale may come before the format.
      const at = value.text === undefined && !isTainted(value) && args[0]?.value.text !== undefined ? 1 : 0;
      return format(run, values[at] ?? value, args.slice(at));
    }
    case 'concatenate':
      return concatenate(run, values);
    case 'regex':
      return altered(derived(values), {
        regex: /multiline|\bre\.M\b/i.test(codeOf(file, call.node)) ? undefined : regexOf(value),
      });
    case 'exit':
      mayThrow(frame, derived(values));
      leave(frame);
      return UNKNOWN;
    case 'fill':
      return fill(frame, call, [{ ...receiver, keyword: undefined, isSpread: false }, ...args]);
    case 'each':
    case 'transform':
    case 'pipe':
      return iterate(frame, behaviour, value, { ...call, args });
    default:
      return (
        check(frame, behaviour, call, receiver, args) ??
        readCollection(frame, behaviour, receiver, args) ??
        changeCollection(frame, behaviour, call, receiver, args)
      );
  }
}

function callFunction(frame: Frame, behaviour: Behaviour, call: Call): Value | undefined {
  const values = call.args.map(({ value, isSpread }) => (isSpread ? anyElement(value) : value));
  if (behaviour === 'list' || behaviour === 'set') {
    const [only] = values;
    const isArray = values.length === 1 && only?.collection === 'list' && frame.file.language === 'java';
    return isArray ? altered(detached(only), { collection: behaviour }) : listOf(values, behaviour);
  }
  if (behaviour === 'map') return mapOf(values);
  if (behaviour === 'lookup') return cleaned(callUnknown(frame, call), frame.run.set.defaults);
  const [first, ...others] = call.args;
  return compute(frame, behaviour, call, first ?? NOTHING, others);
}

/** `get` and `add` are also what HTTP clients and repositories call their methods. */
function isMeant(frame: Frame, behaviour: Behaviour, call: Call, { value, node }: Operand): boolean {
  if (value.collection) return true;
  if (isStatic(frame, call)) return false;
  if (behaviour === 'absorb') return value.text === undefined && !/^[rR]eplace$/.test(call.name);
  if (behaviour === 'get' && call.args.some((each) => isTainted(each.value)) && !isTainted(value))
    return value.depth > 0 || /^[A-Z][A-Z\d_]+$/.test(lastName(node));
  return behaviour !== 'remove' || value.depth > 0 || isTainted(value);
}

/** `repository.insert(row)` does not make the repository a list of tainted rows. */
function isDeposit(frame: Frame, behaviour: Behaviour, call: Call, receiver: Operand): boolean {
  if (!STORING.test(call.name) || !isMeant(frame, behaviour, call, receiver)) return false;
  const [key, element] = call.args;
  // A holder's only value and an entry under a constant key are read back exactly.
  const isExact = behaviour === 'put' && (!key || !element || keyOf(key.value) !== undefined);
  return !isExact && isService(frame, receiver);
}

function deposit(frame: Frame, call: Call, receiver: Operand): Value {
  const result = callUnknown(frame, call);
  const isKeyed = frame.run.library.methods.get(call.name) === 'put';
  const given = derived(call.args.slice(isKeyed ? 1 : 0).map(({ value }) => value));
  const stored = mapTaints(given, (taint) => withStep(taint, frame.file, call.node));
  mutatePlace(frame, receiver.node, (service) => withDeposit(service, stored));
  return result;
}

function callMethod(frame: Frame, call: Call, receiver: Operand): Value | undefined {
  const { run, file } = frame;
  const isSearch = SEARCHING.test(call.name) && !isStatic(frame, call);
  const behaviour = run.library.methods.get(call.name) ?? (isSearch ? 'lookup' : undefined);
  if (call.name === 'getProperty') {
    const property = readProperty(frame, call);
    if (property) return property;
  }
  if (call.name === 'parse' && file.language === 'rust' && call.args.length === 0) {
    const written = part(call.node, 0);
    const type = { ...written, start: part(written, 1).end };
    const harmless = harmlessFor(run, file, type);
    return proving(derived([receiver.value], harmless), proofOf(receiver, harmless));
  }
  if (behaviour === 'lookup' || (behaviour === 'get' && !isMeant(frame, behaviour, call, receiver))) {
    const isFactory = behaviour === 'get' && isStatic(frame, call) && /^[A-Z]/.test(lastName(receiver.node));
    // A fallback or a callback of a tainted object may be what is returned.
    return isFactory || receiver.value.own.length > 0 ? callUnknown(frame, call) : callLookup(frame, call);
  }
  if (behaviour && isDeposit(frame, behaviour, call, receiver)) return deposit(frame, call, receiver);
  return behaviour && isMeant(frame, behaviour, call, receiver)
    ? compute(frame, behaviour, call, receiver, call.args)
    : undefined;
}

/** A call to code that is not in the repository. */
export function callLibrary(frame: Frame, call: Call): Value {
  const { library } = frame.run;
  const { receiver, name, args } = call;
  const [first, ...others] = args;
  const isFunction = !receiver || receiver.node.text === 'strings';
  const value = isFunction ? folded(call, first?.value, others) : folded(call, receiver.value, args);
  const known = value ?? stripped(frame, call);
  if (known) return known;
  if (DIGEST.test(name))
    return cleaned(callUnknown(frame, call), frame.run.set.defaults & frame.run.set.safeNumbers);
  const behaviour = library.functions.get(functionKey(name, receiver?.node));
  const type = receiver && CONSTRUCTORS.test(name) ? lastName(receiver.node) : name;
  const collection = !receiver || isStatic(frame, call) ? library.collections.get(type) : undefined;
  if (collection && !behaviour) return newCollection(frame, collection, args);
  const result = behaviour
    ? callFunction(frame, behaviour, call)
    : receiver && callMethod(frame, call, receiver);
  return result ?? callUnknown(frame, call);
}
