import { type Node, part, type SourceFile } from '../syntax/node.js';
import { bind, detachedNode, isDetached, NONE } from './bindings.js';
import { isReference } from './file-index.js';
import { distinct, type Matcher, orElse, spend, then } from './matching.js';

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

/** The code's full names, through imports and aliases. */
const matchQualified: Matcher = (pattern, code, env, matching) => {
  const isName = code.kind === 'member' || (code.kind === 'name' && isReference(code));
  if (!isName || isDetached(code) || !isNameChain(pattern)) return NONE;
  const qualified = matching.file.names.qualifiedNames(code);
  if (qualified.length === 0) return NONE;
  const wanted = dottedName(pattern);
  if (wanted !== undefined) return qualified.includes(wanted) ? [env] : NONE;
  return qualified.flatMap((name) => matching.match(pattern, chainFor(name, code), env, matching));
};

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
      ? then(matching.match(name, part(code, 1), env, matching), (each) =>
          matching.match(object, part(code, 0), each, matching),
        )
      : NONE;
  return orElse(written, () => matchQualified(pattern, code, env, matching));
};

/** A type as `Names.typeNames` spells it. */
export function plainTypeName(written: string): string {
  return written
    .replace(/<.*>|\s+|^[*&]+(?:mut\s)?|\?$/gs, '')
    .replace(/^\[\](.+)/, '$1[]')
    .replaceAll('::', '.');
}

export function hasType(code: Node, type: string, file: SourceFile): boolean {
  return !isDetached(code) && file.names.typeNames(code).includes(type);
}

function typeSpelling(type: Node): string | undefined {
  if (type.kind !== 'index') return dottedName(type);
  const element = typeSpelling(part(type, 0));
  return element && `${element}[]`;
}

/** `(Type $NAME)`. */
export const matchTyped: Matcher = (pattern, code, env, matching) => {
  const [type, metavariable] = [part(pattern, 0), part(pattern, 1)];
  if (isDetached(code) || code.kind === 'empty' || (code.kind === 'name' && !isReference(code))) return NONE;
  const names = matching.file.names.typeNames(code);
  const wanted = typeSpelling(type);
  if (wanted !== undefined)
    return names.includes(wanted) ? bind(metavariable.text, code, env, matching.file) : NONE;
  const typed = names.flatMap((name) => matching.match(type, chainFor(name, code), env, matching));
  return then(distinct(typed), (each) => bind(metavariable.text, code, each, matching.file));
};
