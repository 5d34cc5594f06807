import { EMPTY, lastName, type Node, part } from '../syntax/node.js';
import { accepts, parametersOf } from './arguments.js';
import { basesOf, classesOf, findMembers, instanceMembers, isAbstract } from './classes.js';
import { constructorsOf } from './construction.js';
import { valueOf } from './definitions.js';
import { settle } from './doubts.js';
import { enclosing, hasImplicitSelf, isScript, ownerOf, receiverOf, SELF_NODE } from './frames.js';
import { declaredMember } from './members.js';
import { extensionMethods } from './modules/csharp.js';
import { type Definition, firstFound, isDefinition } from './modules/definition.js';
import { RESOLVERS } from './modules/index.js';
import { hasModifier } from './modules/outline.js';
import type { Activation, Call, Frame, Value } from './state.js';
import { altered, isTainted } from './value.js';
import { readSelf } from './variables.js';

/** A function to call or a class to instantiate, and the call as that one sees it. */
export interface Callee {
  definition: Definition;
  self: Value | undefined;
  home: Activation | undefined;
  call: Call;
}

const MAX_CALLEES = 8;

function withReceiverFirst(call: Call): Call {
  const { receiver } = call;
  if (!receiver) return call;
  return {
    ...call,
    receiver: undefined,
    args: [{ ...receiver, keyword: undefined, isSpread: false }, ...call.args],
  };
}

/** `Type.method(object, …)` in Python and Rust passes the receiver as an argument. */
function unbound(definition: Definition, call: Call): Callee | undefined {
  const [first, ...args] = call.args;
  const takesReceiver =
    receiverOf(definition.node, definition.file.language) && !hasModifier(definition.node, 'classmethod');
  if (!first || !takesReceiver) return undefined;
  return { definition, self: first.value, home: undefined, call: { ...call, receiver: first, args } };
}

function calleesIn(frame: Frame, value: Value | undefined, call: Call, self?: Value): Callee[] {
  const { run } = frame;
  const referents = (value && settle(run, value).referents) ?? [];
  return referents.flatMap(({ definition, home, self: bound }): Callee[] => {
    if (!isDefinition(definition)) {
      const whole = isScript(definition.from.language)
        ? RESOLVERS.javascript.member(run.shelf, definition, 'default')
        : [];
      const exported = settle(run, valueOf(run, whole.filter(isDefinition), 'default'));
      return calleesIn(
        frame,
        altered(exported, { referents: exported.referents?.filter((each) => isDefinition(each.definition)) }),
        call,
      );
    }
    const isOnClass = !bound && !!self?.referents && definition.node.kind === 'function';
    return [(isOnClass && unbound(definition, call)) || { definition, home, self: self ?? bound, call }];
  });
}

function onSelf(frame: Frame, call: Call, definitions: Definition[]): Callee[] {
  const receiver = { value: readSelf(frame, call.node), node: SELF_NODE };
  return definitions
    .filter(({ node }) => node.kind === 'function')
    .map((definition) => {
      const isStatic = hasModifier(definition.node, 'static') && frame.file.language !== 'ruby';
      return {
        definition,
        home: undefined,
        self: isStatic ? undefined : receiver.value,
        call: isStatic ? call : { ...call, receiver },
      };
    });
}

function enclosingClasses(frame: Frame, node: Node): Definition[] {
  const classes: Definition[] = [];
  for (let type = enclosing(node, 'class'); type; type = enclosing(type, 'class'))
    classes.push({ file: frame.file, node: type });
  return classes;
}

/** `super(…)`, `super.name(…)`, and `this(…)` in a constructor. */
function inheritedCallees(frame: Frame, call: Call, isOwn: boolean): Callee[] {
  const { run, file } = frame;
  const own = enclosingClasses(frame, call.node).slice(0, 1);
  const classes = isOwn ? own : own.flatMap((type) => basesOf(run, type));
  const method = enclosing(call.node, 'function') ?? EMPTY;
  const plain = { ...call, receiver: undefined };
  if (call.receiver) return onSelf(frame, plain, findMembers(run, classes, call.name));
  if (file.language === 'ruby') return onSelf(frame, plain, findMembers(run, classes, part(method, 0).text));
  return onSelf(
    frame,
    plain,
    firstFound(classes, (type) => constructorsOf(run, type, call.args.length)),
  );
}

/** A bare name in Java, C# or Ruby, which is first of all a method of the class around it. */
function implicitCallees(frame: Frame, call: Call): Callee[] {
  const { run, file } = frame;
  const classes = enclosingClasses(frame, call.node);
  const self = readSelf(frame, call.node);
  const [innermost] = classes;
  if (call.name === 'new' && innermost)
    return [{ definition: innermost, self: undefined, home: undefined, call }];
  const hints = [...(self.type ? [self.type] : []), ...classes.map((type) => ({ ...type, isExact: false }))];
  const members = firstFound(hints, (hint) => instanceMembers(run, hint, call.name));
  const isInClassMethod =
    file.language === 'ruby' && hasModifier(enclosing(call.node, 'function') ?? EMPTY, 'static');
  return onSelf(frame, call, file.language === 'ruby' ? ofKind(members, isInClassMethod) : members);
}

/** A Ruby class often has a class method and an instance method of one name. */
function ofKind(members: Definition[], isStatic: boolean): Definition[] {
  const fitting = members.filter(({ node }) => hasModifier(node, 'static') === isStatic);
  return fitting.length > 0 ? fitting : members;
}

function methodCallees(frame: Frame, call: Call, written: Value): Callee[] {
  const { run, file } = frame;
  const receiver = settle(run, written);
  const isConstruction = file.language === 'ruby' && call.name === 'new';
  if (isConstruction) return calleesIn(frame, receiver, { ...call, receiver: undefined });
  if (isScript(file.language) && call.name === 'call' && receiver.referents)
    return calleesIn(
      frame,
      receiver,
      { ...call, receiver: call.args[0], args: call.args.slice(1) },
      call.args[0]?.value,
    );
  const isFunction = receiver.referents?.some(
    ({ definition }) => isDefinition(definition) && definition.node.kind === 'function',
  );
  // Java calls a lambda by the name of its interface's method.
  if (isFunction && !isScript(file.language) && file.language !== 'python')
    return calleesIn(frame, receiver, { ...call, receiver: undefined });
  const callees = calleesIn(frame, declaredMember(run, receiver, call.name), call, receiver);
  if (file.language === 'ruby') {
    const kept = ofKind(
      callees.map(({ definition }) => definition),
      !!receiver.referents,
    );
    return callees.filter(({ definition }) => kept.includes(definition));
  }
  if (callees.length > 0 || file.language !== 'csharp' || run.library.methods.has(call.name)) return callees;
  const isWorthSearch =
    isTainted(receiver) && !/^(?:To[A-Z]\w*|Trim\w*|Split|Substring|Value)$/.test(call.name);
  return extensionMethods(run.shelf, file, call.name, isWorthSearch).map((definition) => ({
    definition,
    self: undefined,
    home: undefined,
    call: withReceiverFirst(call),
  }));
}

/** Of overloads with as many parameters, those whose declared types are the arguments' evident ones. */
function fitting(frame: Frame, callees: Callee[]): Callee[] {
  const counted = callees.filter(
    ({ definition, call }) => definition.node.kind === 'class' || accepts(definition, call.args.length),
  );
  const hasOverloads = frame.file.language === 'java' || frame.file.language === 'csharp';
  if (!hasOverloads) return callees;
  if (counted.length < 2) return counted;
  const scoreOf = ({ definition, call }: Callee): number =>
    parametersOf(definition).filter((parameter, at) => {
      const types = frame.file.names.typeNames(call.args[at]?.node ?? EMPTY);
      return types.includes(lastName(part(parameter, 1)));
    }).length;
  const best = Math.max(...counted.map(scoreOf));
  return counted.filter((callee) => scoreOf(callee) === best);
}

function candidates(frame: Frame, call: Call, readCallee: () => Value): Callee[] {
  const { run, file } = frame;
  const { receiver, name } = call;
  const owner = receiver?.node.kind === 'call' ? part(receiver.node, 0) : receiver?.node;
  const parent = file.language === 'csharp' ? 'base' : 'super';
  if (file.language !== 'rust' && (owner ? owner.text === parent : name === parent))
    return inheritedCallees(frame, call, false);
  if (receiver) return methodCallees(frame, call, receiver.value);
  if (call.node.kind === 'new') {
    const classes = isScript(file.language) ? [] : classesOf(run, { file, node: part(call.node, 0) });
    if (classes.length > 0)
      return classes
        .slice(0, 1)
        .map((definition) => ({ definition, self: undefined, home: undefined, call }));
  } else if (hasImplicitSelf(file.language)) {
    if (name === 'this') return inheritedCallees(frame, call, true);
    const declaration = file.names.declarationOf(call.node.kind === 'name' ? call.node : part(call.node, 0));
    const isMember = !declaration || !!ownerOf(declaration.parent ?? EMPTY);
    const implicit = isMember ? implicitCallees(frame, call) : [];
    if (implicit.length > 0) return implicit;
  }
  const callee = readCallee();
  // `cls(…)`, where the class is known only as the type of the receiver.
  const type = file.language === 'python' && name === 'cls' && callee.type ? classesOf(run, callee.type) : [];
  return [
    ...calleesIn(frame, callee, call),
    ...type.map((definition) => ({ definition, self: undefined, home: undefined, call })),
  ];
}

/** The functions and classes of the repository that a call may go to. */
export function calleesOf(frame: Frame, call: Call, readCallee: () => Value): Callee[] {
  const concrete = candidates(frame, call, readCallee).filter(({ definition }) => !isAbstract(definition));
  return fitting(frame, concrete).slice(0, MAX_CALLEES);
}
