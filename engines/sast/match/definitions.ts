import { EMPTY, type Node, part } from '../syntax/node.js';
import { NONE } from './bindings.js';
import { matchArguments, matchSequence, matchSubset } from './lists.js';
import { contentOf } from './literals.js';
import {
  andThen,
  byParts,
  isScript,
  matchAnything,
  type Matcher,
  type Matching,
  matchOptional,
  matchRequired,
  orElse,
} from './matching.js';

/** A Ruby block that names no parameters matches one with any. */
function isAnyBlockParameters(parameters: Node, { file }: Matching): boolean {
  return file.language === 'ruby' && parameters.children.length === 0 && parameters.parent?.text === 'lambda';
}

const matchParameters: Matcher = (pattern, code, env, matching) =>
  pattern.kind === 'empty' || isAnyBlockParameters(pattern, matching)
    ? [env]
    : matchSequence(pattern, code, env, matching);

const matchFunctionParts = byParts(
  matchAnything,
  matchParameters,
  matchAnything,
  matchOptional,
  matchSubset,
  matchOptional,
);

function isDefinition(node: Node): boolean {
  return node.text === 'method' || node.parent === undefined || node.parent.kind === 'block';
}

/** JavaScript's functions are definitions, fields of objects, or values whose name does not matter. */
const matchScriptFunctionName: Matcher = (pattern, code, env, matching) => {
  const [wanted, name] = [part(pattern, 0), part(code, 0)];
  if (wanted.kind === 'ellipsis') return [env];
  if (wanted.kind === 'empty') return code.text === 'lambda' || !isDefinition(code) ? [env] : NONE;
  if (!isDefinition(pattern))
    return name.kind === 'empty' ? [env] : matching.match(wanted, name, env, matching);
  if (isDefinition(code)) return matching.match(wanted, name, env, matching);
  const key = code.parent?.kind === 'pair' ? part(code.parent, 0) : EMPTY;
  if (key.kind !== 'string') return NONE;
  return matching.match(wanted, contentOf(key, key.text, matching.file.text), env, matching);
};

const matchFunctionName: Matcher = (pattern, code, env, matching) => {
  if (isScript(matching.file)) return matchScriptFunctionName(pattern, code, env, matching);
  if ((pattern.text === 'lambda') !== (code.text === 'lambda')) return NONE;
  return matchOptional(part(pattern, 0), part(code, 0), env, matching);
};

export const matchFunction: Matcher = (pattern, code, env, matching) => {
  if (code.kind !== 'function') return NONE;
  const named = matchFunctionName(pattern, code, env, matching);
  const signed = andThen(named, (each) => matchFunctionParts(pattern, code, each, matching));
  return andThen(signed, (each) => matchOptional(part(pattern, 2), part(code, 2), each, matching));
};

const matchParameterParts = byParts(matchRequired, matchOptional, matchOptional, matchSubset);

export const matchParameter: Matcher = (pattern, code, env, matching) => {
  const isAny = pattern.text === '' && part(pattern, 0).kind === 'metavariable';
  const isSameSort = pattern.text === code.text || (isAny && matching.file.language !== 'python');
  return isSameSort ? matchParameterParts(pattern, code, env, matching) : NONE;
};

/** Members match in any order. Where a class's body is plain statements, they may also match as such. */
const matchMembers: Matcher = (pattern, code, env, matching) =>
  orElse(matchSubset(pattern, code, env, matching), () => matchOptional(pattern, code, env, matching));

/** Python's bases are arguments, so their order counts; more may follow. */
const matchBases: Matcher = (pattern, code, env, matching) => {
  if (matching.file.language !== 'python' || pattern.children.length === 0)
    return matchSubset(pattern, code, env, matching);
  const children = [...pattern.children, { ...EMPTY, kind: 'ellipsis' as const }];
  return matchArguments({ ...pattern, children }, code, env, matching);
};

const matchClassParts = byParts(matchOptional, matchBases, matchMembers, matchSubset);

export const matchClass: Matcher = (pattern, code, env, matching) =>
  pattern.text === code.text ? matchClassParts(pattern, code, env, matching) : NONE;

const matchDeclarationParts = byParts(matchRequired, matchOptional, matchRequired, matchSubset);

/** `var` also stands for `let` and `const`, but they stand only for themselves. */
export const matchDeclaration: Matcher = (pattern, code, env, matching) => {
  const isSameSort = pattern.text === code.text || pattern.text === '' || pattern.text === 'var';
  return isSameSort ? matchDeclarationParts(pattern, code, env, matching) : NONE;
};

function assignedValue(pattern: Node, code: Node, { file }: Matching): Node {
  if (code.kind === 'assign') return code.text === pattern.text ? part(code, 1) : EMPTY;
  if (pattern.text !== '=') return EMPTY;
  if (code.kind === 'declare') return part(code, 2);
  const isInitializer =
    code.kind === 'keyword' && file.language === 'csharp' && code.parent?.parent?.kind === 'new';
  return isInitializer ? part(code, 1) : EMPTY;
}

/** An assignment in a pattern also matches a declaration with a value, and C#'s `new T { Name = value }`. */
export const matchAssignment: Matcher = (pattern, code, env, matching) => {
  const value = assignedValue(pattern, code, matching);
  if (value.kind === 'empty') return NONE;
  return andThen(matching.match(part(pattern, 0), part(code, 0), env, matching), (each) =>
    matching.match(part(pattern, 1), value, each, matching),
  );
};
