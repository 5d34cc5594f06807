import { packageName } from '../go-packages.js';
import { EMPTY, type Language, type Node, part } from '../node.js';
import type { Binding, Scopes } from './scopes.js';

const MAX_ALIAS_DEPTH = 40;
const MAX_WILDCARDS = 100;
const IMPLICIT: Partial<Record<Language, string[]>> = {
  java: ['java.lang'],
  csharp: ['System', 'System.IO', 'System.Linq', 'System.Net.Http', 'System.Collections.Generic'],
};
/** Calls that give back the module or function that they are handed. */
const WRAPPERS = new Set([
  'promisify',
  'promisifyAll',
  '__importDefault',
  '__importStar',
  '_interopRequireDefault',
]);

function nodeModule(specifier: string): string[] {
  const module = specifier.replace(/^node:/, '');
  return module.endsWith('/promises') ? [module.replace('/', '.'), module] : [module];
}

/** Rust re-exports a type under many paths, so `axum.response.Redirect.to` is also `Redirect.to`. */
function withShortNames(names: string[]): string[] {
  const short = names.flatMap((name) => /^[a-z_][a-z\d_.]*\.([A-Z].*)$/.exec(name)?.[1] ?? []);
  return short.length === 0 ? names : [...new Set([...names, ...short])];
}

export interface Qualifier {
  (node: Node): string[];
}

export function qualifier(scopes: Scopes, language: Language, namespace: string, asType: boolean): Qualifier {
  const known = new Map<Node, string[]>();
  const isJavaScript = language === 'javascript' || language === 'typescript';
  const own = namespace && IMPLICIT[language] ? [namespace] : [];
  const open = [
    ...new Set([...scopes.wildcards.slice(0, MAX_WILDCARDS), ...(IMPLICIT[language] ?? []), ...own]),
  ];

  function modulesOf(module: string): string[] {
    if (isJavaScript) return nodeModule(module);
    return language === 'go' ? [...new Set([packageName(module), module])] : [module];
  }

  function imported(owner: Node): string[] {
    const [module, name, local] = [part(owner, 0).text, part(owner, 1).text, part(owner, 2)];
    if (language === 'python' && name === '' && local === EMPTY) return module.split('.', 1);
    const isWhole = name === '' || name === '*' || (isJavaScript && name === 'default');
    return modulesOf(module).map((path) =>
      isWhole ? path : `${path}${path.endsWith('.') ? '' : '.'}${name}`,
    );
  }

  function unbound(name: string): string[] {
    // In Java, only `import static a.B.*` brings in names that start in lower case.
    const sources =
      language === 'java' && /^[a-z]/.test(name) ? open.filter((module) => /\.[A-Z]\w*$/.test(module)) : open;
    return [name, ...sources.flatMap(modulesOf).map((module) => `${module}.${name}`)];
  }

  /** `const { a: { b } } = value` makes `b` stand for `value.a.b`. */
  function destructured({ name, owner }: Binding, depth: number): string[] {
    let path = '';
    let inner = name.parent?.kind === 'assign' && name.parent !== owner ? name.parent : name;
    while (inner.parent?.kind === 'pair' && inner.parent.parent) {
      const key = part(inner.parent, 0).text;
      if (key !== 'default') path = `.${key}${path}`;
      inner = inner.parent.parent;
    }
    if (inner === name || inner.parent !== owner || owner.kind !== 'declare') return [];
    return namesOf(part(owner, 2), depth + 1).map((prefix) => prefix + path);
  }

  function bound(binding: Binding, depth: number): string[] {
    const { name, owner, values } = binding;
    if (owner.kind === 'import')
      return [...new Set([owner, ...(binding.alternatives ?? [])].flatMap(imported))];
    if (owner.kind === 'class') return [name.text, ...own.map((prefix) => `${prefix}.${name.text}`)];
    if (owner.kind === 'function') return [name.text];
    const [value] = values;
    if (!value || values.length > 1 || IMPLICIT[language]) return [];
    return value === EMPTY ? destructured(binding, depth) : namesOf(value, depth + 1);
  }

  function loaded(call: Node, depth: number): string[] {
    const [callee, argument] = [part(call, 0), part(part(call, 1), 0)];
    const title = callee.kind === 'member' ? part(callee, 1).text : callee.text;
    if (isJavaScript && WRAPPERS.has(title)) return namesOf(argument, depth + 1);
    const loads = isJavaScript
      ? /^(require|import)$/.test(callee.text)
      : /^(__import__|import_module)$/.test(title);
    return loads && argument.kind === 'string' ? modulesOf(argument.text) : [];
  }

  function compute(node: Node, depth: number): string[] {
    if (node.kind === 'name') {
      const binding = asType ? scopes.typeOf(node) : scopes.of(node);
      if (node.parent?.kind === 'member' && part(node.parent, 1) === node) return [];
      return binding ? bound(binding, depth) : unbound(node.text);
    }
    if (
      node.kind === 'member' ||
      (node.kind === 'index' && isJavaScript && part(node, 1).kind === 'string')
    ) {
      const label = part(node, 1).text;
      const prefixes = namesOf(part(node, 0), depth + 1);
      return isJavaScript && label === 'default' ? prefixes : prefixes.map((prefix) => `${prefix}.${label}`);
    }
    if (node.kind === 'call') return loaded(node, depth);
    if (node.kind === 'cast') return namesOf(part(node, 1), depth + 1);
    return node.kind === 'unary' && node.text === 'await' ? namesOf(part(node, 0), depth + 1) : [];
  }

  function namesOf(node: Node, depth: number): string[] {
    if (depth > MAX_ALIAS_DEPTH) return [];
    const names = known.get(node) ?? compute(node, depth);
    known.set(node, names);
    return names;
  }

  return (node) => (language === 'rust' ? withShortNames(namesOf(node, 0)) : namesOf(node, 0));
}
