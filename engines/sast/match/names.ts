import { type Node, part, type SourceFile } from '../syntax/node.js';
import { detachedNode, isDetached, NONE } from './bindings.js';
import { isVariableUse } from './file-index.js';
import { distinct, type Matcher, orElse, spend, andThen } from './matching.js';

/** `a.b.c` for a chain of plain names. */
export function dottedName(node: Node): string | undefined {
  if (node.kind === 'name') return node.text;
  if (node.kind !== 'member' || part(node, 1).kind !== 'name') return undefined;
  const object = dottedName(part(node, 0));
  return object === undefined ? undefined : `${object}.${part(node, 1).text}`;
}

function isNameChain(pattern: Node): boolean {
  return pattern.kind === 'member'
    ? pattern.children.every(isNameChain)
    : /^(?:name|metavariable)$/.test(pattern.kind);
}

/** A dotted name as the nodes that would spell it, standing where `place` does. */
export function chainFor(dotted: string, place: Node): Node {
  const dot = dotted.lastIndexOf('.');
  if (dot <= 0) return detachedNode('name', dotted, place);
  const parts = [chainFor(dotted.slice(0, dot), place), detachedNode('name', dotted.slice(dot + 1), place)];
  return detachedNode('member', dotted, place, parts);
}

function rootOf(chain: Node): Node {
  return chain.kind === 'member' ? rootOf(part(chain, 0)) : chain;
}

/** The code's full names, through imports and aliases. */
const matchQualified: Matcher = (pattern, code, env, matching) => {
  const isName = code.kind === 'member' ? !isDetached(code) : isVariableUse(code);
  if (!isName || !isNameChain(pattern)) return NONE;
  const { names } = matching.file;
  const qualified = names.qualifiedNames(code);
  if (qualified.length === 0) return NONE;
  const wanted = dottedName(pattern);
  if (wanted !== undefined) return qualified.includes(wanted) ? [env] : NONE;
  // An unbound name may come from any star import, which is too weak a reason for `$X.name` to match it.
  if (rootOf(pattern).kind === 'metavariable' && !isImported(rootOf(code), matching.file)) return NONE;
  return qualified.flatMap((name) => matching.match(pattern, chainFor(name, code), env, matching));
};

function isImported(name: Node, file: SourceFile): boolean {
  const declaration = name.kind === 'name' ? file.names.declarationOf(name) : undefined;
  return (
    declaration !== undefined &&
    declaration.parent?.kind !== 'class' &&
    declaration.parent?.kind !== 'function'
  );
}

/** `p` after `import pickle as p`. */
function isRenamedImport(name: Node, file: SourceFile): boolean {
  const owner =
    name.kind === 'name' && !isDetached(name) ? file.names.declarationOf(name)?.parent : undefined;
  return owner?.kind === 'import' && part(owner, 1).text !== name.text && part(owner, 2).text === name.text;
}

export const matchName: Matcher = (pattern, code, env, matching) =>
  code.kind === 'name' && code.text === pattern.text ? [env] : matchQualified(pattern, code, env, matching);

/** `object. ...` stands for any number of members and calls after the object. */
const matchChain: Matcher = (object, code, env, matching) => {
  const ways = [];
  for (let link: Node | undefined = code; link;) {
    spend(matching);
    ways.push(...matching.match(object, link, env, matching));
    const inner: Node = link.kind === 'call' ? part(link, 0) : link;
    link = inner.kind === 'member' ? part(inner, 0) : undefined;
  }
  return distinct(ways);
};

export const matchMember: Matcher = (pattern, code, env, matching) => {
  const [object, name] = [part(pattern, 0), part(pattern, 1)];
  if (name.kind === 'ellipsis') return matchChain(object, code, env, matching);
  const written =
    code.kind === 'member'
      ? andThen(matching.match(name, part(code, 1), env, matching), (each) =>
          matching.match(object, part(code, 0), each, matching),
        )
      : NONE;
  const bindsAlias =
    written.length > 0 && object.kind === 'metavariable' && isRenamedImport(part(code, 0), matching.file);
  if (bindsAlias) return [...written, ...matchQualified(pattern, code, env, matching)];
  return orElse(written, () => matchQualified(pattern, code, env, matching));
};
