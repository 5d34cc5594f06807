import { EMPTY, part } from '../syntax/node.js';
import { accepts, parametersOf } from './arguments.js';
import { findMembers, inherited, nameOfClass } from './classes.js';
import { merge, writeKey } from './containers.js';
import { isScript } from './frames.js';
import { invoke } from './invocation.js';
import type { Definition } from './modules/definition.js';
import { hasModifier, membersOf } from './modules/outline.js';
import type { Argument, Call, Frame, Run, Value } from './state.js';
import { typed } from './types.js';
import { altered, derived, detached, UNKNOWN, withTaints } from './value.js';

const CONSTRUCTOR_NAMES = new Map([
  ['javascript', 'constructor'],
  ['typescript', 'constructor'],
  ['python', '__init__'],
  ['ruby', 'initialize'],
]);

export function constructorsOf(run: Run, type: Definition, count: number): Definition[] {
  const { file, node } = type;
  if (node.kind === 'function') return [type];
  const name = CONSTRUCTOR_NAMES.get(file.language);
  if (name !== undefined)
    return findMembers(run, [type], name).filter((each) => each.node.kind === 'function');
  const declared = (membersOf(part(node, 2)).get(nameOfClass(type)) ?? []).filter(
    ({ text }) => text === 'constructor',
  );
  return declared.map((each) => ({ file, node: each })).filter((each) => accepts(each, count));
}

/** Records, data classes and struct literals take their fields by name, or in the order of their declaration. */
export function withFields(run: Run, object: Value, args: Argument[], type?: Definition): Value {
  const fieldsOf = ({ node }: Definition): Definition['node'][] =>
    part(node, 2).children.filter((each) => each.kind === 'declare' && !hasModifier(each, 'static', 'const'));
  const isPositional = args.some(({ keyword }) => keyword === undefined);
  const fields = type && isPositional ? inherited(run, [type], fieldsOf) : [];
  return args.reduce((built, { value, keyword, isSpread }) => {
    if (isSpread) return merge(built, value);
    if (keyword !== undefined) return writeKey(built, keyword, value);
    const field = fields.shift();
    if (!field || !type) return withTaints(built, value.taints);
    return writeKey(built, part(field, 0).text, typed(run, type.file, value, part(field, 1)));
  }, object);
}

/** TypeScript's `constructor(private name)` sets a field of that name. */
function withParameterFields(object: Value, constructor: Definition, args: Argument[]): Value {
  if (!isScript(constructor.file.language)) return object;
  return parametersOf(constructor).reduce((built, parameter, at) => {
    const isField = part(parameter, 3).children.some(({ kind }) => kind === 'name');
    return isField && args[at] ? writeKey(built, part(parameter, 0).text, args[at].value) : built;
  }, object);
}

/** A new instance of a class of the repository. */
export function construct(frame: Frame, type: Definition, call: Call): Value {
  const { run } = frame;
  const blank: Value = altered(UNKNOWN, { type: { ...type, isExact: true } });
  // C# sets properties by name after the constructor has run.
  const isInitializer = ({ keyword }: Argument): boolean =>
    type.file.language === 'csharp' && /^[A-Z]/.test(keyword ?? '');
  const args = call.args.filter((each) => !isInitializer(each));
  const [constructor] = constructorsOf(run, type, args.length);
  if (!constructor || part(constructor.node, 2) === EMPTY) return withFields(run, blank, call.args, type);
  const self = withParameterFields(blank, constructor, args);
  const invoked = invoke(frame, constructor, { self }, { ...call, receiver: undefined, args });
  if (!invoked) return withTaints(blank, derived(args.map(({ value }) => value)).taints);
  const isFactory = type.node.kind === 'function' && invoked.result.depth > 0;
  return withFields(
    run,
    detached(isFactory ? invoked.result : (invoked.self ?? self)),
    call.args.filter(isInitializer),
  );
}
