import { EMPTY, type Language, type Names, type Node, part } from '../node.js';
import { bind } from './bindings.js';
import { folder } from './constants.js';
import { qualifier } from './qualified.js';
import type { Binding } from './scopes.js';
import { typer } from './types.js';

/** Whether other files or a framework may set a field, or it may be read before its one assignment. */
function isOpen({ owner, isField }: Binding, language: Language): boolean {
  if (!isField || owner.kind === 'function' || owner.kind === 'class') return false;
  if (language === 'python' || language === 'ruby') return owner.kind === 'declare';
  const modifiers = owner.kind === 'declare' ? part(owner, 3).children : [];
  const has = (pattern: RegExp): boolean => modifiers.some((modifier) => pattern.test(modifier.text));
  if (has(/^(final|const|readonly)$/) || owner.parent?.parent?.text === 'interface') return false;
  if (owner.kind === 'declare' && part(owner, 2) === EMPTY) return true;
  return modifiers.some((modifier) => modifier.kind === 'annotation') || has(/^(public|protected|internal)$/);
}

function resolveNames(root: Node, language: Language, text: string, namespace: string): Names {
  const scopes = bind(root, language, text);
  const qualifiedNames = qualifier(scopes, language, namespace, false);
  const hasTypeNamespace = language === 'java' || language === 'csharp';
  const qualifyType = hasTypeNamespace ? qualifier(scopes, language, namespace, true) : qualifiedNames;

  function definitionOf(name: Node): Node | undefined {
    const binding = scopes.of(name);
    const value = binding?.values[0];
    if (!binding || binding.values.length !== 1 || value === EMPTY || isOpen(binding, language))
      return undefined;
    return value;
  }

  return {
    declarationOf: (name) => scopes.of(name)?.name,
    qualifiedNames,
    typeNames: typer(scopes, language, qualifyType, text),
    definitionOf,
    constantOf: folder(language, definitionOf),
  };
}

export function namesOf(root: Node, language: Language, text: string, namespace: string): Names {
  let resolved: Names | undefined;
  const names = (): Names => (resolved ??= resolveNames(root, language, text, namespace));
  return {
    declarationOf: (name) => names().declarationOf(name),
    qualifiedNames: (node) => names().qualifiedNames(node),
    typeNames: (node) => names().typeNames(node),
    definitionOf: (name) => names().definitionOf(name),
    constantOf: (node) => (node.kind === 'string' ? node.text : names().constantOf(node)),
  };
}
