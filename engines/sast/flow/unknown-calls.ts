import { lastName, type Node, part, rootOf } from '../syntax/node.js';
import { callBack, isCallback } from './callbacks.js';
import { shuffled } from './containers.js';
import { declaringNode } from './definitions.js';
import { forwardedTo } from './forwarding.js';
import { SELF } from './frames.js';
import { readMember } from './members.js';
import { assignPlace, mutatePlace, propertyOf } from './places.js';
import { isService, withoutDeposits } from './services.js';
import type { Argument, Call, Frame, Value } from './state.js';
import { only, withStep } from './taint.js';
import { typed } from './types.js';
import {
  altered,
  cleaned,
  derived,
  isTainted,
  loosened,
  mapTaints,
  tainted,
  UNKNOWN,
  unlisted,
  withParts,
  withTaints,
} from './value.js';
import { slotOf } from './variables.js';

const TEXT_PRESERVING =
  /^(?:to_?[sS](?:tring)?|ToString|String|string|str|getvalue|trim|strip|Trim|build|freeze)$/;
const RENDERING =
  /^(?:to|as|get|into|build|string|encode|format|render|serialize|dump|json|clone|copy|dup|next|read)/i;
/** Calls that make their result from all of an object, where a getter picks one part. */
const SERIALIZING =
  /^(?:(?:to|as|into)(?:_|$)|(?:[tT]o|[aA]s)[A-Z]|[sS]tr|[bB]uild|\w*(?:[eE]ncode|[sS]erialize|[mM]arshal)|[fF]ormat|[rR]ender|dump|json|[jJ]oin|[cC]lone|\w*[cC]opy|dup$|iter|getvalue|writeValue)/;
const ITERATING =
  /^(?:map|filter|reduce|sorted|starmap|each\w*|for_?each\w*|map\w+|set(?:Timeout|Immediate)|Thread|submit|to_thread|run_in_executor)$/i;

/** Whether a call's receiver is a class or a module, and not an object. */
export function isStatic(frame: Frame, { receiver }: Call): boolean {
  if (!receiver || (receiver.node.kind !== 'name' && receiver.node.kind !== 'member')) return false;
  const declaration = frame.file.names.declarationOf(rootOf(receiver.node));
  const isImported = !!declaration && declaringNode(declaration).kind === 'import';
  if (frame.file.language === 'go') return isImported && receiver.node.kind === 'name';
  const isNamedLikeClass = /^[A-Z]\w*[a-z]/.test(lastName(receiver.node));
  if (frame.file.language === 'csharp' && receiver.node.kind === 'member') return false;
  return isNamedLikeClass ? !declaration || isImported : false;
}

function isReference(node: Node): boolean {
  return node.kind === 'declare' || (node.kind === 'unary' && node.text === '&');
}

function overwrite(frame: Frame, call: Call, target: Node, from: Value): void {
  const { taints } = mapTaints(from, (taint) => withStep(taint, frame.file, call.node));
  const overwritten = (value: Value): Value =>
    withTaints(withParts(altered(loosened(value), { text: undefined }), overwritten), taints);
  const type = target.kind === 'declare' ? part(target, 1) : undefined;
  mutatePlace(frame, target, (old) =>
    type ? typed(frame.run, frame.file, overwritten(old), type) : overwritten(old),
  );
}

/** A call that writes what it is given into one of its arguments: a reference, or else the last, or the buffer. */
export function fill(frame: Frame, call: Call, [source, ...args]: Argument[]): Value {
  const references = args.filter(({ node }) => isReference(node));
  const targets = references.length > 0 ? references : args.slice(0, 1);
  const from = derived([source?.value ?? UNKNOWN]);
  for (const { node } of targets) overwrite(frame, call, node, from);
  return from;
}

/** Unseen code may change what it is handed, so no later branch is decided by the constants in it. */
function disturb(frame: Frame, call: Call, inputs: Value): void {
  const { language } = frame.file;
  for (const { value, node } of call.receiver ? [call.receiver, ...call.args] : call.args) {
    const isWritable =
      isReference(node) && (language !== 'rust' || frame.file.text.startsWith('&mut', node.start));
    if (isWritable && language === 'csharp')
      overwrite(
        frame,
        call,
        node,
        call.name.startsWith('Try') ? derived([call.receiver?.value ?? inputs]) : inputs,
      );
    else if (isWritable || (value.depth > 0 && value.identity !== 0 && loosened(value) !== value))
      mutatePlace(frame, node, loosened);
  }
}

/** `getName()` and `setName(x)` of a class that is generated or out of sight, and Ruby's attributes. */
function accessor(frame: Frame, { node, name, receiver, args }: Call): Value | undefined {
  const { language } = frame.file;
  if (!receiver || (language !== 'java' && language !== 'ruby')) return undefined;
  const property = propertyOf(name) ?? name;
  const [first] = args;
  if (name.startsWith('set') && property !== name && first && args.length === 1) {
    const member: Node = {
      ...node,
      kind: 'member',
      children: [receiver.node, { ...node, kind: 'name', text: property }],
    };
    assignPlace(
      frame,
      member,
      mapTaints(first.value, (taint) => withStep(taint, frame.file, node)),
    );
    return derived([receiver.value, first.value]);
  }
  const { value } = receiver;
  const isField =
    value.fields?.has(property) || (!!value.type && value.depth + value.own.length > 0 && property !== name);
  const isAttribute =
    language === 'ruby' && !!value.type && !value.collection && !/^(?:to_\w+|inspect)$/.test(name);
  return args.length === 0 && (isField || isAttribute)
    ? readMember(frame.run, node, value, property)
    : undefined;
}

function withoutFieldTaint(frame: Frame, value: Value): Value {
  if (!value.fields || value.collection) return value;
  return derived([unlisted(value), cleaned(value, frame.run.set.defaults)]);
}

/** After `window.name = input`, not every method of `window` gives input. Those that render the object do. */
function exposed(frame: Frame, { receiver, name }: Call): Value {
  const whole = receiver?.value ?? UNKNOWN;
  if (SERIALIZING.test(name)) return whole;
  const value = withoutDeposits(whole);
  return RENDERING.test(name) ? value : withoutFieldTaint(frame, value);
}

/** A service is passed around to be used, so the result is not made of whatever lies somewhere in it. */
function handedOver(frame: Frame, { name }: Call, argument: Argument): Value {
  const { value } = argument;
  const isKept = value.depth === 0 || !isTainted(value) || SERIALIZING.test(name);
  return isKept || !isService(frame, argument) ? value : withoutFieldTaint(frame, withoutDeposits(value));
}

/** A key only chooses the record, so the result has no taint but that of what is searched. */
export function callLookup(frame: Frame, call: Call): Value {
  const result = cleaned(callUnknown(frame, call), frame.run.set.defaults);
  const searched = accessor(frame, call) ?? exposed(frame, call);
  return withTaints(result, only(searched.taints, ~frame.run.set.assignmentsOnly));
}

/** The result carries the taint of the receiver and the arguments, and callbacks are given the receiver's. */
export function callUnknown(frame: Frame, call: Call): Value {
  const { run, file } = frame;
  const known = accessor(frame, call);
  if (known) return known;
  const { receiver, args } = call;
  const isSelf =
    receiver?.node.kind === 'name' &&
    slotOf(file, receiver.node).variable === SELF &&
    !slotOf(file, receiver.node).field;
  // A method that is inherited from a framework does not hand out the subclass's fields.
  const held = isSelf ? tainted(receiver.value.own) : exposed(frame, call);
  const given = derived(
    args.filter((each) => !isCallback(each)).map((each) => handedOver(frame, call, each)),
    run.set.safeFunctions,
  );
  const inputs = derived([held, given], run.set.assignmentsOnly);
  const element = ITERATING.test(call.name) ? inputs : derived([shuffled(held)]);
  const guessed = isTainted(element) ? [element, element] : [];
  const results = args
    .filter(isCallback)
    .map((each) => callBack(frame, each, forwardedTo(each, call) ?? guessed) ?? UNKNOWN);
  disturb(frame, call, inputs);
  const result = results.length > 0 ? derived([inputs, ...results]) : inputs;
  const text = TEXT_PRESERVING.test(call.name) ? (args[0]?.value ?? held).text : undefined;
  return text === undefined ? result : altered(result, { text });
}
