import { EMPTY, type Node, part } from '../syntax/node.js';
import { classesOf, findMembers, inherited, instanceMembers, isEnumeration } from './classes.js';
import { readKey } from './containers.js';
import { valueOf, valueOfExpression } from './definitions.js';
import { lazily, settle, withOtherFiles } from './doubts.js';
import { enclosing } from './frames.js';
import { type Definition, isDefinition } from './modules/definition.js';
import { RESOLVERS } from './modules/index.js';
import { addTo, type Members } from './modules/outline.js';
import type { Referent, Run, TypeHint, Value } from './state.js';
import { typed } from './types.js';
import { altered, cleaned, isTainted, joinAll, loosened, UNKNOWN, withTaints } from './value.js';

const SELVES = new Set(['this', 'self']);
const assignedByClass = new WeakMap<Node, Members>();

/** Where a class without field declarations sets its fields: `this.x = …`, `@x = …`, `constructor(private x)`. */
function assignedFields(type: Node): Members {
  const known = assignedByClass.get(type);
  if (known) return known;
  const fields = new Map<string, Node[]>();
  const nodes = [part(type, 2)];
  for (const node of nodes) {
    const target = part(node, 0);
    if (node.kind === 'assign' || node.kind === 'declare') {
      if (target.kind === 'member' && SELVES.has(part(target, 0).text))
        addTo(fields, part(target, 1).text, node);
      else if (target.text.startsWith('@')) addTo(fields, target.text.slice(1), node);
    } else if (node.kind === 'parameter' && part(node, 3).children.some(({ kind }) => kind === 'name')) {
      addTo(fields, target.text, node);
    } else if (node.kind !== 'class' && node.kind !== 'call') {
      for (const child of node.children) nodes.push(child);
    }
  }
  assignedByClass.set(type, fields);
  return fields;
}

/** The kind of object that the class puts into a field. Its taint is tracked where that happens. */
function assignedValue(run: Run, { file, node: type }: Definition, name: string): Value[] {
  const nodes = assignedFields(type).get(name) ?? [];
  const node = nodes.find((each) => enclosing(each, 'function')?.text === 'constructor') ?? nodes[0];
  if (!node) return [];
  if (node.kind === 'parameter') return [typed(run, file, UNKNOWN, part(node, 1))];
  const value = valueOfExpression(run, file, part(node, node.kind === 'assign' ? 1 : 2));
  const declared = node.kind === 'assign' ? EMPTY : part(node, 1);
  const known = altered(loosened(cleaned(value, run.set.all)), {
    isLiteral: value.isLiteral && nodes.length === 1,
  });
  return [typed(run, file, known, declared)];
}

export function fieldOf(run: Run, hint: TypeHint, name: string): Value | undefined {
  return inherited(run, classesOf(run, hint), (type) => assignedValue(run, type, name))[0];
}

function boundTo(self: Value, value: Value): Value {
  return value.referents
    ? altered(value, { referents: value.referents.map((each) => ({ ...each, self })) })
    : value;
}

function instanceMember(run: Run, object: Value, hint: TypeHint, name: string): Value | undefined {
  if (hint.node.kind === 'object') return valueOfExpression(run, hint.file, hint.node).fields?.get(name);
  const members = instanceMembers(run, hint, name);
  if (members.length === 0) return fieldOf(run, hint, name);
  const value = valueOf(run, members, name);
  const isBare = value === UNKNOWN && members.every(({ node }) => node.kind === 'declare');
  return isBare ? (fieldOf(run, hint, name) ?? value) : boundTo(object, value);
}

function staticMember(run: Run, { definition }: Referent, name: string): Value[] {
  const { shelf } = run;
  if (!isDefinition(definition))
    return [valueOf(run, RESOLVERS[definition.from.language].member(shelf, definition, name), name)];
  const members = findMembers(run, [definition], name);
  if (members.length > 0) return [valueOf(run, members, name)];
  // A Ruby module is also a folder, with a file for each class in it.
  const namespace = { path: part(definition.node, 0).text, from: definition.file };
  return definition.file.language === 'ruby'
    ? [valueOf(run, RESOLVERS.ruby.member(shelf, namespace, name), name)]
    : [];
}

/** What the object's class, or the class or module that it is, has under a name. */
export function declaredMember(run: Run, object: Value, name: string): Value | undefined {
  const settled = settle(run, object);
  const known = settled.fields?.get(name);
  if (known) return known;
  const statics = (settled.referents ?? []).flatMap((referent) => staticMember(run, referent, name));
  if (statics.length > 0) return joinAll(statics);
  return settled.type && instanceMember(run, settled, settled.type, name);
}

/** An enumeration can only hold one of its own constants. */
export function unlessEnumeration(run: Run, value: Value): Value {
  const { type } = value;
  if (!type || !isTainted(value) || !withOtherFiles(run, () => isEnumeration(run, type))) return value;
  return cleaned(value, run.set.safeNumbers);
}

/** A field of an object that is tainted as a whole, unless its declared type is harmless. */
function taintedField(run: Run, object: Value, name: string, plain: Value): Value {
  const { type } = object;
  const members =
    type && object.type?.node.kind !== 'object' ? findMembers(run, classesOf(run, type), name) : [];
  const field = members.find(({ node }) => node.kind === 'declare');
  if (field) return unlessEnumeration(run, typed(run, field.file, plain, part(field.node, 1)));
  const isMethod = members.length > 0;
  return isMethod ? withTaints(declaredMember(run, object, name) ?? UNKNOWN, plain.taints) : plain;
}

export function readMember(run: Run, node: Node, object: Value, name: string): Value {
  const plain = readKey(object, name);
  if (object.fields?.has(name)) return plain;
  if (!object.referents && !object.pending && !object.type) return plain;
  if (isTainted(plain)) return withOtherFiles(run, () => taintedField(run, object, name, plain));
  return lazily(
    run,
    node,
    () => declaredMember(run, object, name) ?? readKey(settle(run, object), name),
    plain,
  );
}
