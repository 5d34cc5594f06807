import { EMPTY, lastName, type Node, part } from '../syntax/node.js';
import { evaluateArguments } from './arguments.js';
import { type Callee, calleesOf } from './callees.js';
import { construct, withFields } from './construction.js';
import { converge, mayThrow, type Path } from './control.js';
import { referenceTo } from './definitions.js';
import { doubted, lazily, resolveDoubts, withOtherFiles, withoutOtherFiles } from './doubts.js';
import { fork } from './environment.js';
import { isScript, newFrame } from './frames.js';
import { invoke } from './invocation.js';
import { callLibrary, newCollection } from './library-calls.js';
import { finishRelays, withSources } from './marking.js';
import { scriptModule } from './modules/javascript.js';
import { keyOfCall } from './places.js';
import type { Call, Frame, Value } from './state.js';
import { relayThreshold, suspicionOf } from './suspicion.js';
import { collectionOf, typed } from './types.js';
import {
  altered,
  cleaned,
  derived,
  isTainted,
  joinAll,
  listOf,
  reshaped,
  UNKNOWN,
  withTaints,
} from './value.js';
import { readName, readSelf } from './variables.js';

function callOne(frame: Frame, { definition, self, home, call }: Callee): Value {
  const isConstruction = definition.node.kind === 'class' || call.node.kind === 'new';
  if (isConstruction) return construct(frame, definition, call);
  return invoke(frame, definition, { self, home }, call)?.result ?? callLibrary(frame, call);
}

function callAll(frame: Frame, callees: Callee[]): Value {
  const { activation } = frame;
  const before = activation.environment;
  const [only] = callees;
  if (only && callees.length === 1) return callOne(frame, only);
  const paths = callees.map((callee): Path => {
    activation.environment = fork(before);
    const value = callOne(frame, callee);
    return { value, environment: activation.environment };
  });
  return converge(frame, paths);
}

function carriesTaint(frame: Frame, { receiver, args, node }: Call): boolean {
  if (args.some(({ value }) => isTainted(value))) return true;
  return receiver ? isTainted(receiver.value) : isTainted(readSelf(frame, node));
}

function callOutside(frame: Frame, call: Call): Value {
  if (call.node.kind !== 'new') return callLibrary(frame, call);
  const { run, file } = frame;
  const type = part(call.node, 0);
  const positional = call.args.filter(({ keyword }) => keyword === undefined);
  const isLiteral = file.language === 'go' || file.language === 'rust';
  const made = isLiteral ? UNKNOWN : callLibrary(frame, { ...call, args: positional });
  const object = withFields(
    run,
    made,
    isLiteral ? call.args : call.args.filter((each) => !positional.includes(each)),
  );
  return isLiteral && !object.collection
    ? altered(object, { type: { file, node: type, isExact: true } })
    : object;
}

/** Other files are read only for a call that is given taint, or that has turned out to return some. */
export function dispatch(frame: Frame, call: Call, readCallee: () => Value): Value {
  const { run, file } = frame;
  const { receiver, node } = call;
  const isBuiltIn =
    receiver && (receiver.value.collection || receiver.value.isLiteral) && !receiver.value.fields;
  if (isBuiltIn && !receiver.value.type) return callLibrary(frame, call);
  const find = (): Callee[] => calleesOf(frame, call, readCallee);
  const matters = carriesTaint(frame, call) || run.followed.has(node);
  const callees = matters ? withOtherFiles(run, find) : withoutOtherFiles(run, find);
  if (callees)
    return callees.length > 0 ? withOtherFiles(run, () => callAll(frame, callees)) : callOutside(frame, call);
  const suspects = derived(call.args.map(({ value }) => value)).doubts?.filter(
    (doubt) => doubt.suspicion !== 'none',
  );
  if (suspects && file === run.unit) resolveDoubts(run, suspects, run.set.all, relayThreshold(file));
  const result = callOutside(frame, call);
  if (result.isLiteral || result.collection || result.regex !== undefined) return result;
  const later = (): Value => {
    const found = find();
    return found.length > 0 ? callAll(newFrame(run, file, frame.node), found) : UNKNOWN;
  };
  return doubted(run, result, node, later, suspicionOf(file, call));
}

/** What has been learnt of the result of a call such as `request.getParameter("id")` holds when it is made again. */
function asChecked(frame: Frame, call: Call, result: Value): Value {
  const fields = call.receiver?.value.fields;
  const known = fields?.get(keyOfCall(frame, call.node) ?? '');
  if (!known || known === result) return result;
  return reshaped(cleaned(result, known.vetted), {
    vetted: known.vetted,
    fields: result.fields ?? known.fields,
  });
}

function required(frame: Frame, node: Node, specifier: string): Value {
  const { run, file } = frame;
  return lazily(run, node, () => joinAll(scriptModule(run.shelf, file, specifier).map(referenceTo)));
}

/** Go's `make([]string, 0)` and `new(Store)`. */
function allocated(frame: Frame, node: Node): Value {
  const [type = EMPTY, size] = part(node, 1).children;
  const collection = collectionOf(frame.run, type);
  for (const extent of part(node, 1).children.slice(1)) frame.run.evaluate(frame, extent);
  if (collection === 'list' && size?.text === '0') return listOf([]);
  return typed(frame.run, frame.file, UNKNOWN, type);
}

export function evaluateCall(frame: Frame, node: Node): Value {
  const { run, file, activation } = frame;
  const callee = part(node, 0);
  const name = lastName(callee);
  const first = part(part(node, 1), 0);
  if (callee.kind === 'name' && file.language === 'go' && (name === 'make' || name === 'new'))
    return allocated(frame, node);
  if (
    callee.kind === 'name' &&
    isScript(file.language) &&
    (name === 'require' || name === 'import') &&
    first.kind === 'string'
  )
    return required(frame, node, first.text);
  const receiver =
    callee.kind === 'member'
      ? { value: run.evaluate(frame, part(callee, 0)), node: part(callee, 0) }
      : undefined;
  const computed =
    callee.kind === 'member' || callee.kind === 'name' ? undefined : run.evaluate(frame, callee);
  const held =
    callee.kind === 'name' && file.language !== 'java' && file.language !== 'ruby'
      ? readName(frame, callee)
      : computed;
  const call = { node, name, receiver, args: evaluateArguments(frame, part(node, 1)) };
  if (activation.environment.isDead) return UNKNOWN;
  mayThrow(frame);
  const result = dispatch(frame, call, () => held ?? readName(frame, callee));
  if (activation.sideEffects.length > 0) finishRelays(frame, node);
  const called = withSources(frame, callee, held && !held.referents ? derived([held]) : UNKNOWN);
  return asChecked(frame, call, withTaints(result, called.taints));
}

/** The methods of an anonymous class are closures, kept as the object's fields. */
function withBody(frame: Frame, object: Value, body: Node): Value {
  const methods = body.children.filter(({ kind }) => kind === 'function');
  const fields = new Map(methods.map((method) => [part(method, 0).text, frame.run.evaluate(frame, method)]));
  return reshaped(object, { fields: new Map([...(object.fields ?? []), ...fields]) });
}

export function evaluateNew(frame: Frame, node: Node): Value {
  const { run, file } = frame;
  const type = part(node, 0);
  const held = isScript(file.language) ? run.evaluate(frame, type) : UNKNOWN;
  const call = {
    node,
    name: lastName(type),
    receiver: undefined,
    args: evaluateArguments(frame, part(node, 1)),
  };
  const isOwn = type.kind === 'name' && file.names.declarationOf(type)?.parent?.kind === 'class';
  const collection = isOwn ? undefined : collectionOf(run, type);
  if (collection && type.kind === 'index') return altered(UNKNOWN, { collection });
  mayThrow(frame);
  const object = collection ? newCollection(frame, collection, call.args) : dispatch(frame, call, () => held);
  return part(node, 2) === EMPTY ? object : withBody(frame, object, part(node, 2));
}
