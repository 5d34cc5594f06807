import { type Language, type Node, part, type SourceFile } from '../syntax/node.js';
import { bind, isDetached, NONE } from './bindings.js';
import { isReference } from './file-index.js';
import { distinct, type Matcher, andThen } from './matching.js';
import { chainFor, dottedName } from './names.js';

const NUMBERS = { number: ['float', 'int'] };
/** Other names by which a pattern may ask for a type. */
const SYNONYMS: Partial<Record<Language, Record<string, string[]>>> = {
  javascript: NUMBERS,
  typescript: NUMBERS,
  python: { str: ['string'] },
  java: { boolean: ['Boolean'], int: ['Integer'], long: ['Long'], double: ['Double'], float: ['Float'] },
};

function typesOf(code: Node, file: SourceFile): string[] {
  if (isDetached(code) || code.kind === 'empty' || (code.kind === 'name' && !isReference(code))) return [];
  const types = file.names.typeNames(code);
  const synonyms = SYNONYMS[file.language] ?? {};
  const [first] = types;
  if (first !== undefined)
    return Object.hasOwn(synonyms, first) ? [...types, ...(synonyms[first] ?? [])] : types;
  // Before a static member, a class stands for its own type.
  const isClass = file.language === 'java' && code.parent?.kind === 'member' && /^[A-Z][a-z]/.test(code.text);
  return isClass ? [code.text, ...file.names.qualifiedNames(code)] : types;
}

/** A type of `metavariable-type`, as `Names.typeNames` spells it. */
function plainTypeName(written: string): string {
  return written
    .replace(/<.*>|^[*&]+(?:mut\s)?|\s+|\?$/gs, '')
    .replace(/^\[\](.+)/, '$1[]')
    .replaceAll('::', '.');
}

export function hasAnyType(code: Node, wanted: string[], file: SourceFile): boolean {
  const types = typesOf(code, file);
  return types.length > 0 && wanted.some((type) => types.includes(plainTypeName(type)));
}

function typeSpelling(type: Node): string | undefined {
  if (type.kind !== 'index') return dottedName(type);
  const element = typeSpelling(part(type, 0));
  return element && `${element}[]`;
}

/** `(Type $NAME)`. */
export const matchTyped: Matcher = (pattern, code, env, matching) => {
  const [type, metavariable] = [part(pattern, 0), part(pattern, 1)];
  const types = typesOf(code, matching.file);
  if (types.length === 0) return NONE;
  const wanted = typeSpelling(type);
  if (wanted !== undefined)
    return types.includes(wanted) ? bind(metavariable.text, code, env, matching.file) : NONE;
  const typed = types.flatMap((name) => matching.match(type, chainFor(name, code), env, matching));
  return andThen(distinct(typed), (each) => bind(metavariable.text, code, each, matching.file));
};
