import { type Kind, type Node, part } from '../syntax/node.js';
import { bind, isDetached, NONE, runOf } from './bindings.js';
import { definitionAt } from './constants.js';
import {
  byParts,
  matchAssignment,
  matchClass,
  matchDeclaration,
  matchFunction,
  matchImport,
  matchParameter,
  matchRequired,
} from './definitions.js';
import { isReference } from './file-index.js';
import { matchArguments, matchInAnyOrder, matchSequence, matchSubset } from './lists.js';
import { contentOf, matchRegexLiteral, matchScalar, matchString, matchTemplate } from './literals.js';
import { isNamedEllipsis, type Matcher, matchOptional, spend } from './matching.js';
import { matchMember, matchName, matchTyped } from './names.js';
import { matchBinary, matchDeep } from './operators.js';
import { isReturnedImplicitly, matchBlock, matchStatement } from './statements.js';

const MAX_SUBSTITUTIONS = 5;

function withSameText(matcher: Matcher): Matcher {
  return (pattern, code, env, matching) =>
    pattern.kind === code.kind && pattern.text === code.text ? matcher(pattern, code, env, matching) : NONE;
}

const matchMetavariable: Matcher = (pattern, code, env, { file }) => {
  if (code.kind === 'empty') return NONE;
  if (code.kind === 'keyword' && code.parent?.parent?.kind === 'call') return NONE;
  return bind(pattern.text, code.kind === 'parameter' ? part(code, 0) : code, env, file);
};

const matchEllipsis: Matcher = (pattern, code, env, { file }) =>
  isNamedEllipsis(pattern)
    ? bind(pattern.text, runOf(code.kind === 'empty' ? [] : [code], code), env, file)
    : [env];

/** A key written without quotes binds as a name. */
const matchKey: Matcher = (pattern, code, env, matching) => {
  const { text } = matching.file;
  const isBare = code.kind === 'string' && code.end - code.start === code.text.length;
  if (pattern.kind === 'metavariable' && isBare)
    return bind(pattern.text, contentOf(code, code.text, text), env, matching.file);
  return matching.match(pattern, code, env, matching);
};

const matchObject: Matcher = (pattern, code, env, matching) => {
  if (code.kind !== 'object') return NONE;
  const isRecord = matching.file.language === 'javascript' || matching.file.language === 'typescript';
  return matchInAnyOrder(pattern, code, env, matching, isRecord && pattern.children.length > 0);
};

const matchArray: Matcher = (pattern, code, env, matching) =>
  pattern.text === 'set'
    ? matchInAnyOrder(pattern, code, env, matching, false)
    : matchSequence(pattern, code, env, matching);

/** An annotation without arguments in a pattern matches one with any. */
const matchOptionalArguments: Matcher = (pattern, code, env, matching) =>
  pattern.children.length === 0 ? [env] : matchArguments(pattern, code, env, matching);

const matchCallParts = byParts(matchRequired, matchArguments);

function endsInBlock(call: Node): boolean {
  return part(call, 1).children.at(-1)?.kind === 'function';
}

const matchCall: Matcher = (pattern, code, env, matching) => {
  const [callee, values] = [part(code, 0), part(code, 1)];
  if (code.kind === 'annotation')
    return code.end > callee.end ? matchCallParts(pattern, { ...code, kind: 'call' }, env, matching) : NONE;
  const envs = matchCallParts(pattern, code, env, matching);
  if (envs.length > 0 || matching.file.language !== 'ruby' || !endsInBlock(code) || endsInBlock(pattern))
    return envs;
  // A Ruby block is no argument: a pattern without one matches a call with one.
  const children = [callee, { ...values, children: values.children.slice(0, -1) }];
  return matchCallParts(pattern, { ...code, children }, env, matching);
};

const matchElementChildren: Matcher = (pattern, code, env, matching) => {
  const [only, second] = pattern.children;
  return !only || (!second && only.text.trim() === '...') ? [env] : matchSubset(pattern, code, env, matching);
};

const matchUnary: Matcher = (pattern, code, env, matching) => {
  if (pattern.text === '-' && part(pattern, 0).kind === 'number')
    return matchScalar(pattern, code, env, matching);
  return code.kind === 'unary' && code.text === pattern.text
    ? matchSequence(pattern, code, env, matching)
    : NONE;
};

const matchReturn: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'return') return matching.match(part(pattern, 0), part(code, 0), env, matching);
  return isReturnedImplicitly(code, matching) ? matching.match(part(pattern, 0), code, env, matching) : NONE;
};

/** `if (…) $BODY` takes the whole body, and a lone statement matches with or without braces. */
const matchBody: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'block') return matchBlock(pattern, code, env, matching);
  const [only, second] = pattern.children;
  return only && !second && code.kind !== 'empty' ? matchStatement(only, code, env, matching) : NONE;
};

const matchLabels: Matcher = (pattern, code, env, matching) =>
  pattern.children.length === 0 && code.children.length > 0
    ? NONE
    : matchSubset(pattern, code, env, matching);

const matchForLoop = byParts(matchOptional, matchOptional, matchOptional, matchOptional);

/** `for (...)` matches a loop over a collection too. */
const matchLoop: Matcher = (pattern, code, env, matching) => {
  const head = pattern.children.slice(0, 3).filter(({ kind }) => kind !== 'empty');
  const isAnyFor = pattern.text === 'for' && head.length === 1 && head[0]?.kind === 'ellipsis';
  if (isAnyFor && code.kind === 'each') return matchOptional(part(pattern, 3), part(code, 2), env, matching);
  return pattern.text === code.text ? matchForLoop(pattern, code, env, matching) : NONE;
};

const MATCHERS: Record<Kind, Matcher> = {
  empty: (_pattern, code, env) => (code.kind === 'empty' ? [env] : NONE),
  list: (pattern, code, env, matching) =>
    code.kind === 'list' ? matchSequence(pattern, code, env, matching) : NONE,
  block: matchBody,
  name: matchName,
  string: matchString,
  number: matchScalar,
  boolean: matchScalar,
  null: matchScalar,
  regex: matchRegexLiteral,
  template: matchTemplate,
  member: matchMember,
  index: byParts(matchRequired, matchRequired),
  call: matchCall,
  new: byParts(matchRequired, matchArguments, matchSubset),
  keyword: byParts(matchRequired, matchRequired),
  spread: byParts(matchRequired),
  element: byParts(matchRequired, matchSubset, matchElementChildren),
  array: withSameText(matchArray),
  object: matchObject,
  pair: byParts(matchKey, matchRequired),
  comprehension: byParts(matchRequired, matchSequence),
  binary: matchBinary,
  unary: matchUnary,
  conditional: byParts(matchRequired, matchRequired, matchRequired),
  cast: byParts(matchRequired, matchRequired),
  assign: matchAssignment,
  declare: matchDeclaration,
  function: matchFunction,
  parameter: matchParameter,
  class: matchClass,
  annotation: byParts(matchRequired, matchOptionalArguments),
  import: matchImport,
  if: byParts(matchRequired, matchOptional, matchOptional),
  loop: matchLoop,
  each: byParts(matchRequired, matchRequired, matchOptional),
  switch: byParts(matchOptional, matchSubset),
  case: byParts(matchLabels, matchOptional, matchOptional),
  try: byParts(matchOptional, matchSubset, matchOptional, matchOptional),
  catch: byParts(matchOptional, matchOptional, matchOptional),
  with: byParts(matchSequence, matchOptional),
  return: matchReturn,
  throw: byParts(matchRequired),
  break: withSameText(byParts()),
  continue: withSameText(byParts()),
  other: withSameText(matchSequence),
  ellipsis: matchEllipsis,
  metavariable: matchMetavariable,
  typed: matchTyped,
  deep: matchDeep,
};

export const matchNode: Matcher = (pattern, code, env, matching) => {
  spend(matching);
  const matcher = MATCHERS[pattern.kind];
  let envs = matcher(pattern, code, env, matching);
  if (!matching.options.symbolicPropagation) return envs;
  // With symbolic propagation, a variable stands for the expression that it was given.
  let value = code;
  for (let count = 0; envs.length === 0 && count < MAX_SUBSTITUTIONS; count += 1) {
    const isVariable = value.kind === 'name' && !isDetached(value) && isReference(value);
    const definition = isVariable ? definitionAt(value, matching.file) : undefined;
    if (!definition || definition.end > value.start) break;
    value = definition;
    envs = matcher(pattern, value, env, matching);
  }
  return envs;
};
