import { type Kind, type Language, type Node, part } from '../node.js';

export interface Binding {
  /** The name where it is first declared; the `import` node where that has no name. */
  name: Node;
  /** The declaration, parameter, assignment, function, class or import that brings it in. */
  owner: Node;
  /** The offset from which it is visible. */
  from: number;
  /** Every value that it is given; `empty` for one that is not known. */
  values: Node[];
  isField: boolean;
  /** Further imports of the same name, as in a fallback for a missing module. */
  alternatives?: Node[];
}

const SELVES = new Set(['this', 'self', 'cls', 'Self']);
/** Of one name in one scope, so that a look-up stays cheap in generated code. */
const MAX_SHADOWS = 200;

export function isSelf(node: Node): boolean {
  return node.kind === 'name' && SELVES.has(node.text);
}

export function enclosing(node: Node, kind: Kind): Node | undefined {
  let outer = node.parent;
  while (outer && outer.kind !== kind) outer = outer.parent;
  return outer;
}

function isLabel(name: Node): boolean {
  const { parent } = name;
  if (parent?.kind === 'keyword') return part(parent, 0) === name;
  return parent?.kind === 'import' && part(parent, 1) === name;
}

function isMethod({ owner }: Binding): boolean {
  return owner.kind === 'function' && owner.text === 'method';
}

/** Bindings by their name, within a scope or a class. */
class Tables<Key> {
  readonly #tables = new Map<Key, Map<string, Binding[]>>();

  add(key: Key, label: string, binding: Binding): void {
    const table = this.#tables.get(key) ?? new Map<string, Binding[]>();
    this.#tables.set(key, table);
    const known = table.get(label);
    if (!known) table.set(label, [binding]);
    else if (known.length < MAX_SHADOWS) known.push(binding);
  }

  get(key: Key, label: string): Binding[] | undefined {
    return this.#tables.get(key)?.get(label);
  }
}

/** The names of one file, and how a use finds its own. */
export class Scopes {
  /** Modules from which everything is imported. */
  readonly wildcards: string[] = [];
  readonly variables = new Tables<Node>();
  /** By the class's node, by its name, and under '' for all classes. */
  readonly members = new Tables<Node | string>();
  readonly #resolved = new Map<Node, Binding | undefined>();

  constructor(
    private readonly root: Node,
    private readonly language: Language,
  ) {}

  addVariable(scope: Node, label: string, binding: Binding): void {
    this.variables.add(scope, label, binding);
    this.#resolved.set(binding.name, binding);
  }

  addMember(type: Node | string, name: Node, owner: Node, values: Node[]): Binding {
    const binding = { name, owner, from: 0, values, isField: true };
    const title = typeof type === 'string' ? type : part(type, 0).text;
    for (const key of new Set([type, title, ''])) this.members.add(key, name.text, binding);
    if (!this.#resolved.has(name)) this.#resolved.set(name, binding);
    return binding;
  }

  memberOf(type: Node | string, label: string): Binding | undefined {
    return this.members.get(type, label)?.[0];
  }

  /** The nearest visible variable of that name. */
  lookUp(use: Node, accepts?: (binding: Binding) => boolean): Binding | undefined {
    const isRubyLocal = this.language === 'ruby' && /^[a-z_]/.test(use.text);
    let hidesClasses = false;
    for (let scope = use.parent; scope; scope = scope.parent) {
      const isHidden = hidesClasses && scope.parent?.kind === 'class';
      const found = isHidden ? undefined : this.variables.get(scope, use.text);
      const binding = found?.findLast((item) => item.from <= use.start && (accepts?.(item) ?? true));
      if (binding) return binding;
      if (scope.kind !== 'function') continue;
      if (isRubyLocal && scope.text !== 'lambda') return undefined;
      hidesClasses = this.language === 'python';
    }
    return undefined;
  }

  /** The class or import of that name, whatever variables hide it. */
  typeOf(name: Node): Binding | undefined {
    return this.lookUp(name, ({ owner }) => owner.kind === 'class' || owner.kind === 'import');
  }

  /** What a name, or a field reached through `this` or its class, refers to. Ask once all are added. */
  of(node: Node): Binding | undefined {
    if (!this.#resolved.has(node)) this.#resolved.set(node, this.#resolve(node));
    return this.#resolved.get(node);
  }

  #ownMember(use: Node, label: string): Binding | undefined {
    const type = enclosing(use, 'class');
    // A Rust `impl`, a partial class or a reopened one shares the members of its namesake.
    const title = type && part(type, 0).text;
    return type && (this.memberOf(type, label) ?? (title ? this.memberOf(title, label) : undefined));
  }

  #resolve(node: Node): Binding | undefined {
    if (node.kind === 'member') {
      const [object, label] = [part(node, 0), part(node, 1).text];
      if (isSelf(object)) return this.#ownMember(node, label);
      const isClass = object.kind === 'name' && this.of(object)?.owner.kind === 'class';
      return isClass ? this.memberOf(object.text, label) : undefined;
    }
    if (node.kind !== 'name' || isLabel(node)) return undefined;
    const { parent } = node;
    if (parent?.kind === 'member' && part(parent, 1) === node) return this.of(parent);
    // Java and Ruby keep methods and variables apart.
    const isCalled = parent?.kind === 'call';
    if (this.language === 'java') {
      return this.lookUp(
        node,
        (binding) => binding.owner.kind === 'import' || isCalled === isMethod(binding),
      );
    }
    if (this.language !== 'ruby') return this.lookUp(node);
    const variable = isCalled ? undefined : this.lookUp(node);
    return (
      variable ?? this.#ownMember(node, node.text) ?? this.variables.get(this.root, node.text)?.find(isMethod)
    );
  }
}
