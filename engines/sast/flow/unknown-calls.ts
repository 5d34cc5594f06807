import { type Node, part } from '../syntax/node.js';
import { callBack, isCallback } from './callbacks.js';
import { shuffled } from './containers.js';
import { declaringNode } from './definitions.js';
import { SELF } from './frames.js';
import { readMember } from './members.js';
import { lastName, rootOf } from './modules/outline.js';
import { assignPlace, mutatePlace, propertyOf } from './places.js';
import type { Argument, Call, Frame, Value } from './state.js';
import { withStep } from './taint.js';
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
  const [only] = args;
  if (name.startsWith('set') && property !== name && only && args.length === 1) {
    const member: Node = {
      ...node,
      kind: 'member',
      children: [receiver.node, { ...node, kind: 'name', text: property }],
    };
    assignPlace(
      frame,
      member,
      mapTaints(only.value, (taint) => withStep(taint, frame.file, node)),
    );
    return derived([receiver.value, only.value]);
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

/** After `window.name = input`, not every method of `window` gives input. Those that render the object do. */
function exposed(frame: Frame, { receiver, name }: Call): Value {
  const value = receiver?.value ?? UNKNOWN;
  if (!value.fields || value.collection || RENDERING.test(name)) return value;
  return derived([unlisted(value), cleaned(value, frame.run.set.defaults)]);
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
    args.filter((each) => !isCallback(each)).map(({ value }) => value),
    run.set.safeFunctions,
  );
  const inputs = derived([held, given], run.set.assignmentsOnly);
  const element = ITERATING.test(call.name) ? inputs : derived([shuffled(held)]);
  const results = args
    .filter(isCallback)
    .map((each) => callBack(frame, each, isTainted(element) ? [element, element] : []) ?? UNKNOWN);
  disturb(frame, call, inputs);
  const result = results.length > 0 ? derived([inputs, ...results]) : inputs;
  const text = TEXT_PRESERVING.test(call.name) ? (args[0]?.value ?? held).text : undefined;
  return text === undefined ? result : altered(result, { text });
}
