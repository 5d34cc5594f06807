import { type Node, part, type SourceFile } from '../syntax/node.js';
import { classesOf, findMembers, selfOf } from './classes.js';
import { readKey } from './containers.js';
import { declaringNode, referenceTo, valueOf } from './definitions.js';
import { lazily } from './doubts.js';
import { enclosing, hasImplicitSelf, ownerOf, receiverOf, SELF } from './frames.js';
import { fieldOf, readMember } from './members.js';
import { RESOLVERS } from './modules/index.js';
import { hasModifier, namesIn } from './modules/outline.js';
import type { Frame, Value, Variable } from './state.js';
import { altered, constant, isTainted, loosened, UNKNOWN } from './value.js';

/** Where a name's value is kept. With `field`, in that field of the receiver. */
export interface Slot {
  variable: Variable;
  field: string | undefined;
  /** The function that declares it; undefined outside all functions. */
  scope: Node | undefined;
}

const SELF_SLOT: Slot = { variable: SELF, field: undefined, scope: undefined };
const slots = new WeakMap<Node, Slot>();
const writtenFromClosures = new WeakMap<SourceFile, Set<Variable>>();

function isSelfName({ text }: Node, file: SourceFile): boolean {
  if (text === 'this') return true;
  if (text === 'self') return file.language === 'ruby' || file.language === 'rust';
  return (
    text === (file.language === 'csharp' ? 'base' : 'super') &&
    file.language !== 'rust' &&
    file.language !== 'python'
  );
}

function isInstanceField(owner: Node, file: SourceFile): boolean {
  if (owner.kind !== 'declare' || (file.language !== 'java' && file.language !== 'csharp')) return false;
  return ['class', 'struct'].includes(ownerOf(owner)?.text ?? '') && !hasModifier(owner, 'static', 'const');
}

function declaredSlot(file: SourceFile, declaration: Node): Slot {
  const owner = declaringNode(declaration);
  const scope = ownerOf(owner) ? undefined : enclosing(owner, 'function');
  if (scope && owner === receiverOf(scope, file.language)) return SELF_SLOT;
  if (isInstanceField(owner, file)) return { ...SELF_SLOT, field: declaration.text };
  return { variable: declaration, field: undefined, scope };
}

export function slotOf(file: SourceFile, name: Node): Slot {
  if (isSelfName(name, file)) return SELF_SLOT;
  if (file.language === 'ruby' && /^@\w/.test(name.text)) return { ...SELF_SLOT, field: name.text.slice(1) };
  const declaration = file.names.declarationOf(name);
  if (!declaration) return { variable: `:${name.text}`, field: undefined, scope: undefined };
  const slot = slots.get(declaration) ?? declaredSlot(file, declaration);
  slots.set(declaration, slot);
  return slot;
}

/** Variables that some function other than their own assigns to, at a time that cannot be told. */
function volatileVariables(file: SourceFile): Set<Variable> {
  const known = writtenFromClosures.get(file);
  if (known) return known;
  const variables = new Set<Variable>();
  const nodes = [file.root];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    for (const child of node.children) if (child.children.length > 0) nodes.push(child);
    if (node.kind !== 'assign' && node.text !== '++' && node.text !== '--') continue;
    for (const name of namesIn(part(node, 0))) {
      const slot = slotOf(file, name);
      if (slot.scope !== enclosing(node, 'function')) variables.add(slot.variable);
    }
  }
  writtenFromClosures.set(file, variables);
  return variables;
}

export function readSelf(frame: Frame, near: Node): Value {
  return frame.activation.environment.values.get(SELF) ?? selfOf(frame.file, near);
}

/** A member of an enclosing class or of one of its bases, and failing that, something in another file. */
function undeclared(frame: Frame, name: Node): Value {
  const { run, file } = frame;
  const mayBeInherited = hasImplicitSelf(file.language) && name.parent?.kind !== 'list';
  const elsewhere = (): Value =>
    valueOf(run, RESOLVERS[file.language].unqualified(run.shelf, file, name.text), name.text);
  const found = /^[A-Z][a-z]/.test(name.text) || !mayBeInherited ? elsewhere() : undefined;
  const isFound = found?.referents?.some(({ definition }) => 'node' in definition);
  if (found && (isFound || !mayBeInherited)) return found;
  const type = enclosing(name, 'class');
  const members = type ? findMembers(run, classesOf(run, { file, node: type }), name.text) : [];
  return members.length > 0 ? valueOf(run, members, name.text) : (found ?? elsewhere());
}

const PLATFORM_ROOTS = new Set(['java', 'javax', 'jakarta', 'System', 'console', 'Math', 'JSON', 'Object']);

function outerValue(frame: Frame, name: Node, { variable, scope }: Slot): Value {
  const { run, file } = frame;
  if (typeof variable === 'string') {
    if (name.text === 'undefined') return constant(null);
    const type = name.text === 'Self' ? enclosing(name, 'class') : undefined;
    if (type) return referenceTo({ file, node: type });
    return PLATFORM_ROOTS.has(name.text) ? UNKNOWN : lazily(run, name, () => undeclared(frame, name));
  }
  const node = declaringNode(variable);
  if (node.kind === 'function' && scope)
    return altered(UNKNOWN, { referents: [{ definition: { file, node }, home: frame.activation }] });
  // A local that has no value on this path.
  if (scope === frame.node && node.kind !== 'import' && node.kind !== 'class') return UNKNOWN;
  return lazily(run, name, () => valueOf(run, [{ file, node }], variable.text));
}

function readField(frame: Frame, name: Node, field: string): Value {
  const { run, file } = frame;
  const self = readSelf(frame, name);
  const plain = readKey(self, field);
  if (self.fields?.has(field)) return plain;
  const { type } = self;
  if (file.language === 'ruby')
    return type && !isTainted(plain) ? lazily(run, name, () => fieldOf(run, type, field) ?? plain) : plain;
  const declaration = file.names.declarationOf(name);
  if (!declaration || isTainted(plain)) return readMember(run, name, self, field);
  // The field may be that of an outer class.
  return lazily(run, name, () => valueOf(run, [{ file, node: declaringNode(declaration) }], field));
}

export function readName(frame: Frame, name: Node): Value {
  const { file } = frame;
  const slot = slotOf(file, name);
  if (slot.field !== undefined) return readField(frame, name, slot.field);
  if (slot.variable === SELF) return readSelf(frame, name);
  const value = frame.activation.environment.values.get(slot.variable);
  if (!value) return outerValue(frame, name, slot);
  const isOwn = (slot.scope ?? file.root) === frame.node;
  if (value.constant === undefined) return isOwn ? value : loosened(value);
  if (file.names.definitionOf(name)) return value;
  return isOwn && !volatileVariables(file).has(slot.variable) ? value : loosened(value);
}
