import { packageName } from '../go-packages.js';
import { EMPTY, type Kind, type Language, type Node, part } from '../node.js';
import { enclosing, isSelf, Scopes } from './scopes.js';

const SCOPES = new Set<Kind>(['block', 'function', 'each', 'loop', 'catch', 'with', 'case', 'switch']);
const MAX_ALTERNATIVES = 8;
const RUBY_MUTATORS = /^(concat|replace|prepend|insert|\w+!)$/;

/** The names that a target binds, however it destructures. */
function targetsOf(target: Node): Node[] {
  if (target.kind === 'name') return target.text === '_' ? [] : [target];
  if (target.kind === 'member') return [target];
  if (target.kind === 'pair') return targetsOf(part(target, 1));
  if (target.kind === 'assign' || target.kind === 'spread') return targetsOf(part(target, 0));
  return target.kind === 'array' || target.kind === 'object' ? target.children.flatMap(targetsOf) : [];
}

/** Collects what a file declares, and every value that it assigns. */
export function bind(root: Node, language: Language, text: string): Scopes {
  const scopes = new Scopes(root, language);
  const outerNames = new Map<Node, Set<string>>();
  const writes: [target: Node, value: Node][] = [];
  const isScripted = language === 'python' || language === 'ruby';
  const isJavaScript = language === 'javascript' || language === 'typescript';
  const seesMembers = language === 'java' || language === 'csharp';

  function scopeAround(node: Node): Node {
    const isBlockScoped = !isScripted && node.text !== 'var';
    for (let inner = node, scope = node.parent; scope; inner = scope, scope = scope.parent) {
      if (scope.kind === 'function' || (scope.kind === 'block' && scope.parent?.kind === 'class'))
        return scope;
      if (scope.kind === 'comprehension' && node.kind === 'each') return scope;
      // What `if let` binds ends with the `if`; what `let … else` binds lives on.
      if (language === 'rust' && scope.kind === 'if' && inner.text !== '!') return scope;
      if (!isBlockScoped || !SCOPES.has(scope.kind)) continue;
      // Cases that fall through share one scope.
      const cases = scope.parent?.kind === 'case' ? scope.parent.parent : undefined;
      return cases?.parent?.text === 'fallthrough' ? cases : scope;
    }
    return root;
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
      ? scopes.addMember(type, name, owner, values)
      : { name, owner, from, values, isField: false };
    const isConstant = language === 'ruby' && owner.kind !== 'function';
    const isSeenBare = !type || seesMembers || language === 'python' || isConstant || type.text === 'module';
    if (isSeenBare) scopes.addVariable(scope, label, binding);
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
        scopes.variables.get(scope, name.text)?.some((item) => item.owner.kind !== 'function');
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
      if (type) scopes.addMember(type, name, owner, [EMPTY]);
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
      if (type && !scopes.memberOf(type, label.text)) scopes.addMember(type, label, owner, []);
      else if (!type && isScripted && name.kind === 'name') {
        const scope = name.text.startsWith('$') ? root : scopeAround(owner);
        const isKnown =
          language === 'ruby'
            ? scopes.lookUp(name)
            : (scopes.variables.get(scope, name.text) ?? outerNames.get(scope)?.has(name.text));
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
    if (local === EMPTY && imported.text === '*') scopes.wildcards.push(module);
    if (local === EMPTY && (imported.text === '*' || isJavaScript)) return;
    const label = local.text || (language === 'go' ? packageName(module) : module.replace(/\..*/, ''));
    const earlier = scopes.variables.get(scope, label)?.find((item) => item.owner.kind === 'import');
    if (earlier) earlier.alternatives = [...(earlier.alternatives ?? []).slice(0, MAX_ALTERNATIVES), owner];
    else introduce(local === EMPTY ? owner : local, owner, [], scope, 0, label);
  }

  function declareNamed(owner: Node): void {
    const name = part(owner, 0);
    if (name.kind !== 'name' || owner.text === 'impl' || owner.parent?.kind === 'pair') return;
    if (owner.text === 'constructor' && seesMembers) return;
    const receiver = owner.kind === 'function' && language === 'go' ? part(part(owner, 5), 1) : EMPTY;
    if (receiver !== EMPTY) scopes.addMember(receiver.text, name, owner, [owner]);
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
    const binding = scopes.of(target);
    if (binding) binding.values.push(value);
    else if (target.kind === 'member') {
      for (const field of scopes.members.get('', part(target, 1).text) ?? []) field.values.push(EMPTY);
    }
  }
  return scopes;
}
