import { packageName } from '../go-packages.js';
import { EMPTY, type Kind, type Language, type Node, part } from '../node.js';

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
}

export interface Bindings {
  /** What a name, or a field reached through `this` or its class, refers to. */
  of(node: Node): Binding | undefined;
  /** The class or import of that name, whatever variables hide it. */
  typeOf(name: Node): Binding | undefined;
  memberOf(className: string, name: string): Binding | undefined;
  /** Modules from which everything is imported. */
  wildcards: string[];
}

type Table = Map<string, Binding[]>;

const SCOPES = new Set<Kind>(['block', 'function', 'each', 'loop', 'catch', 'with', 'case', 'switch']);
const SELVES = new Set(['this', 'self', 'cls', 'Self']);
const RUBY_MUTATORS = /^(concat|replace|prepend|insert|\w+!)$/;
const MAX_SHADOWS = 200;

export function isSelf(node: Node): boolean {
  return node.kind === 'name' && SELVES.has(node.text);
}

export function enclosing(node: Node, kind: Kind): Node | undefined {
  let outer = node.parent;
  while (outer && outer.kind !== kind) outer = outer.parent;
  return outer;
}

/** The names that a target binds, however it destructures. */
function targetsOf(target: Node): Node[] {
  if (target.kind === 'name') return target.text === '_' ? [] : [target];
  if (target.kind === 'member') return [target];
  if (target.kind === 'pair') return targetsOf(part(target, 1));
  if (target.kind === 'assign' || target.kind === 'spread') return targetsOf(part(target, 0));
  return target.kind === 'array' || target.kind === 'object' ? target.children.flatMap(targetsOf) : [];
}

function isLabel(name: Node): boolean {
  const { parent } = name;
  if (parent?.kind === 'keyword') return part(parent, 0) === name;
  return parent?.kind === 'import' && part(parent, 1) === name;
}

export function bind(root: Node, language: Language, text: string): Bindings {
  const scopes = new Map<Node, Table>();
  const members = new Map<string | Node, Table>();
  const fieldsByName: Table = new Map();
  const resolved = new Map<Node, Binding | undefined>();
  const outerNames = new Map<Node, Set<string>>();
  const writes: [target: Node, value: Node][] = [];
  const wildcards: string[] = [];
  const isScripted = language === 'python' || language === 'ruby';
  const isJavaScript = language === 'javascript' || language === 'typescript';
  const seesMembers = language === 'java' || language === 'csharp';

  function add<Key>(tables: Map<Key, Table>, key: Key, label: string, binding: Binding): void {
    const table: Table = tables.get(key) ?? new Map();
    tables.set(key, table);
    const known = table.get(label);
    if (!known) table.set(label, [binding]);
    else if (known.length < MAX_SHADOWS) known.push(binding);
  }

  function classKey(type: Node): string | Node {
    return part(type, 0).text || type;
  }

  function lookUp(use: Node, accepts?: (binding: Binding) => boolean): Binding | undefined {
    let isInsideMethod = false;
    for (let scope = use.parent; scope; scope = scope.parent) {
      const isHidden = language === 'python' && isInsideMethod && scope.parent?.kind === 'class';
      const found = isHidden ? undefined : scopes.get(scope)?.get(use.text);
      const binding = found?.findLast((item) => item.from <= use.start && (accepts?.(item) ?? true));
      if (binding) return binding;
      if (scope.kind !== 'function') continue;
      isInsideMethod = true;
      if (language === 'ruby' && scope.text !== 'lambda' && /^[a-z_]/.test(use.text)) return undefined;
    }
    return undefined;
  }

  function memberOf(key: string | Node, label: string): Binding | undefined {
    return members.get(key)?.get(label)?.[0];
  }

  function ownMember(use: Node, label: string): Binding | undefined {
    const type = enclosing(use, 'class');
    return type && memberOf(classKey(type), label);
  }

  function resolve(node: Node): Binding | undefined {
    if (node.kind === 'member') {
      const [object, label] = [part(node, 0), part(node, 1).text];
      if (isSelf(object)) return ownMember(node, label);
      return object.kind === 'name' && of(object)?.owner.kind === 'class'
        ? memberOf(object.text, label)
        : undefined;
    }
    if (node.kind !== 'name' || isLabel(node)) return undefined;
    const { parent } = node;
    if (parent?.kind === 'member' && part(parent, 1) === node) return of(parent);
    const isCalled = parent?.kind === 'call';
    if (language === 'ruby')
      return (isCalled ? undefined : lookUp(node)) ?? ownMember(node, node.text) ?? ownFunction(node);
    if (language !== 'java') return lookUp(node);
    // Java keeps methods and variables apart.
    return lookUp(
      node,
      ({ owner }) =>
        owner.kind === 'import' || isCalled === (owner.kind === 'function' && owner.text === 'method'),
    );
  }

  function ownFunction(use: Node): Binding | undefined {
    return scopes
      .get(root)
      ?.get(use.text)
      ?.find(({ owner }) => owner.kind === 'function');
  }

  function of(node: Node): Binding | undefined {
    if (resolved.has(node)) return resolved.get(node);
    const binding = resolve(node);
    resolved.set(node, binding);
    return binding;
  }

  function scopeAround(node: Node): Node {
    const isHoisted = isJavaScript && node.text === 'var';
    for (let inner = node, scope = node.parent; scope; inner = scope, scope = scope.parent) {
      if (scope.kind === 'function' || scope.parent?.kind === 'class') {
        if (scope.kind !== 'list') return scope;
      } else if (isScripted) {
        if (scope.kind === 'comprehension' && node.kind === 'each') return scope;
      } else if (!isHoisted && SCOPES.has(scope.kind)) {
        if (
          scope.parent?.kind !== 'case' ||
          !(seesMembers || isJavaScript) ||
          scope.parent.parent?.parent?.text === ''
        )
          return scope;
        inner = scope.parent;
        return inner.parent ?? scope;
      } else if (language === 'rust' && scope.kind === 'if' && inner.text !== '!') return scope;
    }
    return root;
  }

  function addMember(key: string | Node, name: Node, owner: Node, values: Node[]): Binding {
    const binding = { name, owner, from: 0, values, isField: true };
    add(members, key, name.text, binding);
    fieldsByName.set(name.text, [...(fieldsByName.get(name.text) ?? []).slice(0, MAX_SHADOWS), binding]);
    return binding;
  }

  function introduce(
    name: Node,
    owner: Node,
    values: Node[],
    scope: Node,
    from = 0,
    label = name.text,
  ): void {
    const type = scope.parent?.kind === 'class' && scope.kind === 'block' ? scope.parent : undefined;
    const binding = type
      ? addMember(classKey(type), name, owner, values)
      : { name, owner, from, values, isField: false };
    resolved.set(name, binding);
    const isConstant = language === 'ruby' && owner.kind !== 'function';
    if (!type || seesMembers || language === 'python' || isConstant || type.text === 'module')
      add(scopes, scope, label, binding);
  }

  function valueFor(name: Node, target: Node, value: Node): Node {
    return name === target ? value : EMPTY;
  }

  function declareVariables(owner: Node): void {
    const [target, value] = [part(owner, 0), part(owner, 2)];
    const scope = scopeAround(owner);
    const isOrdered = !isJavaScript && scope !== root;
    const from = owner.parent?.kind === 'each' ? part(owner.parent, 1).end : Math.max(target.end, value.end);
    // A Java local or a `let` with no value gets its only one later; a Go variable starts as zero.
    const isDeferred = value === EMPTY && language !== 'go' && owner.parent?.kind === 'block';
    for (const name of targetsOf(target)) {
      const given = valueFor(name, target, value);
      const isKnown =
        language !== 'rust' &&
        scopes
          .get(scope)
          ?.get(name.text)
          ?.some((item) => item.owner.kind !== 'function');
      if (name.kind === 'member' || isKnown) writes.push([name, given]);
      else introduce(name, owner, isDeferred ? [] : [given], scope, isOrdered ? from : 0);
    }
  }

  function declareParameter(owner: Node): void {
    const scope = enclosing(owner, 'function');
    if (!scope) return;
    for (const name of targetsOf(part(owner, 0))) {
      introduce(name, owner, [EMPTY], scope);
      const isProperty = isJavaScript && part(owner, 3).children.some((modifier) => modifier.kind === 'name');
      const type = isProperty ? enclosing(owner, 'class') : undefined;
      if (type) addMember(classKey(type), name, owner, [EMPTY]);
    }
  }

  /** An assignment declares what it writes to where the language has no declarations. */
  function write(owner: Node, target: Node, value: Node): void {
    for (const name of targetsOf(target)) {
      const given = valueFor(name, target, value);
      const isOwnField =
        name.kind === 'member'
          ? isSelf(part(name, 0)) && (isScripted || isJavaScript)
          : name.text.startsWith('@');
      const label = name.kind === 'member' ? part(name, 1) : name;
      const type = isOwnField ? enclosing(owner, 'class') : undefined;
      if (type && !memberOf(classKey(type), label.text)) addMember(classKey(type), label, owner, []);
      else if (!type && isScripted && name.kind === 'name') {
        const scope = name.text.startsWith('$') ? root : scopeAround(owner);
        const isKnown =
          language === 'ruby'
            ? lookUp(name)
            : scopes.get(scope)?.has(name.text) || outerNames.get(scope)?.has(name.text);
        if (!isKnown)
          introduce(
            name,
            owner,
            [],
            scope,
            language === 'ruby' && /^[a-z_]/.test(name.text) ? owner.start : 0,
          );
      }
      writes.push([name, given]);
    }
  }

  function declareImport(owner: Node): void {
    if (owner.parent?.text === 'export') return;
    const [module, imported, local] = [part(owner, 0).text, part(owner, 1), part(owner, 2)];
    const scope = isScripted || language === 'rust' ? scopeAround(owner) : root;
    if (local !== EMPTY) introduce(local, owner, [], scope);
    else if (imported.text === '*') wildcards.push(module);
    else if (!isJavaScript)
      introduce(owner, owner, [], scope, 0, language === 'go' ? packageName(module) : module.split('.')[0]);
  }

  function declareNamed(owner: Node): void {
    const name = part(owner, 0);
    if (name.kind !== 'name' || owner.text === 'impl' || owner.parent?.kind === 'pair') return;
    if (owner.text === 'constructor' && seesMembers) return;
    const receiver = owner.kind === 'function' && language === 'go' ? part(part(owner, 5), 1) : EMPTY;
    if (receiver !== EMPTY) resolved.set(name, addMember(receiver.text, name, owner, [owner]));
    else introduce(name, owner, [owner], scopeAround(owner));
  }

  function noteMutation(node: Node): void {
    const operand = part(node, 0);
    if (node.kind === 'unary') {
      const isBorrowed = node.text === '&' && (language !== 'rust' || text.startsWith('&mut', node.start));
      if (node.text === '++' || node.text === '--' || isBorrowed)
        writes.push([operand, isBorrowed ? node : EMPTY]);
    } else if (language === 'ruby') {
      const mutates = node.kind === 'binary' ? node.text === '<<' : RUBY_MUTATORS.test(part(node, 1).text);
      if (mutates) writes.push([operand, node]);
    }
  }

  function visit(node: Node): void {
    switch (node.kind) {
      case 'declare':
        if (isScripted) write(node, part(node, 0), part(node, 2));
        else declareVariables(node);
        break;
      case 'parameter':
        declareParameter(node);
        break;
      case 'assign':
        write(node, part(node, 0), node.text === '=' || node.text === '||=' ? part(node, 1) : EMPTY);
        break;
      case 'each':
        write(node, part(node, 0), EMPTY);
        break;
      case 'catch':
        if (isScripted) write(node, part(node, 0), EMPTY);
        else for (const name of targetsOf(part(node, 0))) introduce(name, node, [EMPTY], node);
        break;
      case 'import':
        declareImport(node);
        return;
      case 'function':
      case 'class':
        declareNamed(node);
        break;
      case 'unary':
      case 'binary':
      case 'member':
        noteMutation(node);
        break;
      case 'other':
        if (node.text === 'global_statement' || node.text === 'nonlocal_statement') {
          const scope = scopeAround(node);
          outerNames.set(
            scope,
            new Set([...(outerNames.get(scope) ?? []), ...node.children.map((name) => name.text)]),
          );
        }
        break;
      default:
    }
    for (const child of node.children) if (child.children.length > 0) visit(child);
  }

  visit(root);
  for (const [target, value] of writes) {
    const binding = of(target);
    if (binding) binding.values.push(value);
    else if (target.kind === 'member') {
      for (const field of fieldsByName.get(part(target, 1).text) ?? []) field.values.push(EMPTY);
    }
  }
  const typeOf = (name: Node): Binding | undefined =>
    lookUp(name, ({ owner }) => owner.kind === 'class' || owner.kind === 'import');
  return { of, typeOf, memberOf, wildcards };
}
