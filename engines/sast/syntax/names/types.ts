import { EMPTY, type Language, type Node, part } from '../node.js';
import { type Binding, type Scopes, enclosing, isSelf } from './scopes.js';
import type { Qualifier } from './qualified.js';

const MAX_DEPTH = 40;
const MAX_VALUES = 4;
const STRINGS: Record<Language, string[]> = {
  javascript: ['string'],
  typescript: ['string'],
  python: ['str'],
  go: ['string'],
  java: ['String', 'java.lang.String'],
  csharp: ['string', 'String', 'System.String'],
  ruby: ['String'],
  rust: ['str'],
};
const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '>', '<=', '>=', 'instanceof', 'is', 'in']);
const TRANSPARENT = new Set(['&', '*', 'await', '?', '-', '++', '--']);
/** By convention, a static method with such a name gives an instance of its class. */
const FACTORY =
  /^(new|new_\w+|with_\w+|default|from|from_\w+|open|connect|(get|new)(Default)?Instance\w*|newFactory|getRuntime|getDefault|of|valueOf|[cC]reate)$/;
const SAME_TYPE = new Set(['unwrap', 'expect', 'clone', 'to_owned', 'into_inner']);
/** Rust's pointers and request extractors, which are used as if they were what they hold. */
const HOLDER =
  /^(?:&(?:mut )?)?(?:\w+::)*(?:Box|Rc|Arc|Data|State|Extension|Path|Query|Json|Form)<(.{1,200})>$/s;

function written(type: Node): string {
  return type.kind === 'member' ? `${written(part(type, 0))}.${part(type, 1).text}` : type.text;
}

function isCapitalized(node: Node): boolean {
  return /^[A-Z]/.test(node.kind === 'member' ? part(node, 1).text : node.text);
}

export function typer(
  scopes: Scopes,
  language: Language,
  qualify: Qualifier,
  text: string,
): (node: Node) => string[] {
  const known = new Map<Node, string[]>();
  const isJavaScript = language === 'javascript' || language === 'typescript';
  const boolean = isJavaScript || language === 'java' ? 'boolean' : 'bool';

  function named(type: Node): string[] {
    if (type.kind === 'name' || type.kind === 'member') return [written(type), ...qualify(type)];
    if (type.kind === 'binary') return type.children.flatMap(named);
    if (type.kind === 'string') return [type.text];
    if (type.kind === 'list') return named(part(part(type, 0), 1));
    if (type.kind !== 'index') return [];
    const [base, argument] = [part(type, 0), part(type, 1)];
    if (argument === EMPTY) return named(base).map((element) => `${element}[]`);
    if (!/(^|\.)(Optional|Annotated)$/.test(written(base))) return named(base);
    return named(argument.kind === 'array' ? part(argument, 0) : argument);
  }

  /** In Go's `a, b := f()`, the type that `f` declares for the name's position, or its evident first one. */
  function unpacked({ name, owner }: Binding, depth: number): string[] {
    const target = part(owner, 0);
    if (language !== 'go' || owner.kind !== 'declare' || name.parent !== target) return [];
    const [value, position] = [part(owner, 2), target.children.indexOf(name)];
    if (value.kind === 'array') return typesOf(part(value, position), depth + 1);
    if (position === 0) return typesOf(value, depth + 1);
    return named(part(part(part(scopes.of(part(value, 0))?.owner ?? EMPTY, 3), position), 1));
  }

  /** What a holder holds, or the item of its tuple that a pattern such as `Path((id, name))` binds. */
  function held({ name, owner }: Binding): string[] {
    const [target, type] = [part(owner, 0), part(owner, 1)];
    const inner = language === 'rust' ? HOLDER.exec(text.slice(type.start, type.end))?.[1] : undefined;
    const tuple = name.parent?.parent === target && name.parent.kind === 'array' ? name.parent : undefined;
    const item = tuple ? inner?.slice(1, -1).split(',')[tuple.children.indexOf(name)] : inner;
    const isBound = tuple !== undefined || name === target || name.parent === target;
    const bare = isBound ? /^\s*(?:\w+::)*(\w+)/.exec(item ?? '')?.[1] : undefined;
    return bare ? [bare] : [];
  }

  function ofBinding(binding: Binding | undefined, depth: number): string[] {
    if (!binding || binding.owner.kind === 'function' || binding.owner.kind === 'class') return [];
    const { name, owner, values } = binding;
    const isDeclared = owner.kind !== 'assign' && owner.kind !== 'each' && owner.kind !== 'import';
    const own = isDeclared && part(owner, 0) === name ? named(part(owner, 1)) : [];
    const declared = isDeclared ? [...own, ...held(binding)] : [];
    if (declared.length > 0 && values.length !== 1) return declared;
    const evident = values.slice(0, MAX_VALUES).flatMap((value) => typesOf(value, depth + 1));
    return [...declared, ...evident, ...unpacked(binding, depth)];
  }

  function memberBinding(member: Node, depth: number): Binding | undefined {
    const direct = scopes.of(member);
    if (direct || member.kind !== 'member') return direct;
    const label = part(member, 1).text;
    return typesOf(part(member, 0), depth + 1).flatMap((type) => scopes.memberOf(type, label) ?? [])[0];
  }

  function ofCall(call: Node, depth: number): string[] {
    const callee = part(call, 0);
    const owner = memberBinding(callee, depth)?.owner;
    const returned = owner?.kind === 'function' ? named(part(owner, 3)) : [];
    if (returned.length > 0 && returned[0] !== 'Self') return returned;
    if (language === 'python') return isCapitalized(callee) ? named(callee) : [];
    if (language === 'go' && /^(new|make)$/.test(callee.text)) return named(part(part(call, 1), 0));
    if (language === 'go' && /^(string|bool|u?int\d*|float\d+)$/.test(callee.text)) return [callee.text];
    if (callee.text === 'format!') return ['String'];
    if (callee.kind !== 'member') return [];
    const [object, method] = [part(callee, 0), part(callee, 1).text];
    if (language === 'go') {
      const isConstructor = /^New[A-Z]/.test(method) && scopes.of(object)?.owner.kind === 'import';
      return isConstructor ? named(object).map((module) => `${module}.${method.slice(3)}`) : [];
    }
    if (language === 'rust' && SAME_TYPE.has(method)) return typesOf(object, depth + 1);
    if (/^(toString|ToString)$/.test(method)) return STRINGS[language];
    const isClass = isCapitalized(object) && scopes.of(object)?.owner.kind !== 'declare';
    return isClass && !isJavaScript && FACTORY.test(method) ? named(object) : [];
  }

  function ofBinary(node: Node, depth: number): string[] {
    if (COMPARISONS.has(node.text)) return [boolean];
    const [left = [], right = []] = node.children.map((operand) => typesOf(operand, depth + 1));
    if (node.text === '??' || node.text === '||') return [...left, ...right];
    if (node.text === '+' && [left[0], right[0]].includes(STRINGS[language][0])) return STRINGS[language];
    return left[0] === right[0] ? left : [];
  }

  function compute(node: Node, depth: number): string[] {
    switch (node.kind) {
      case 'string':
      case 'template':
        return STRINGS[language];
      case 'boolean':
        return [boolean];
      case 'number':
        if (isJavaScript) return ['number'];
        return /^\d+$/.test(node.text) ? ['int'] : ['float', 'double'];
      case 'new':
      case 'cast':
        return named(part(node, 0));
      case 'name':
      case 'member': {
        const type = isSelf(node) ? enclosing(node, 'class') : undefined;
        if (type) return [part(type, 0), ...part(type, 1).children].flatMap(named);
        return ofBinding(memberBinding(node, depth), depth);
      }
      case 'call':
        return ofCall(node, depth);
      case 'index':
        return typesOf(part(node, 0), depth + 1).flatMap((type) =>
          type.endsWith('[]') ? type.slice(0, -2) : [],
        );
      case 'binary':
        return ofBinary(node, depth);
      case 'unary':
        if (node.text === '!') return [boolean];
        return TRANSPARENT.has(node.text) ? typesOf(part(node, 0), depth + 1) : [];
      default:
        return [];
    }
  }

  function typesOf(node: Node, depth: number): string[] {
    const cached = known.get(node);
    if (cached || depth > MAX_DEPTH) return cached ?? [];
    // Set first, so that `a = a.next` ends.
    known.set(node, []);
    const types = [...new Set(compute(node, depth))];
    known.set(node, types);
    return types;
  }

  return (node) => typesOf(node, 0);
}
