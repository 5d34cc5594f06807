import { type Kind, part } from '../syntax/node.js';
import { bind, NONE, runOf } from './bindings.js';
import { matchCall } from './calls.js';
import { definitionAt } from './constants.js';
import { matchArray, matchElementChildren, matchEntry, matchObject } from './containers.js';
import {
  matchBody,
  matchCatch,
  matchLabels,
  matchLoop,
  matchLoopVariable,
  matchReturn,
  matchTry,
} from './control.js';
import {
  matchAssignment,
  matchClass,
  matchDeclaration,
  matchFunction,
  matchParameter,
} from './definitions.js';
import { isVariableUse } from './file-index.js';
import { matchImport } from './imports.js';
import { isNamedArgument, matchArguments, matchSequence, matchSubset } from './lists.js';
import { matchRegexLiteral, matchScalar, matchString, matchTemplate } from './literals.js';
import { byParts, isNamedEllipsis, type Matcher, matchOptional, matchRequired, spend } from './matching.js';
import { matchMember, matchName } from './names.js';
import { matchBinary, matchDeep } from './operators.js';
import { matchTyped } from './types.js';

const MAX_SUBSTITUTIONS = 5;

function withSameText(matcher: Matcher): Matcher {
  return (pattern, code, env, matching) =>
    pattern.kind === code.kind && pattern.text === code.text ? matcher(pattern, code, env, matching) : NONE;
}

const matchMetavariable: Matcher = (pattern, code, env, { file, options }) => {
  if (code.kind === 'empty' || isNamedArgument(code)) return NONE;
  const envs = bind(pattern.text, code.kind === 'parameter' ? part(code, 0) : code, env, file);
  const alias = options.symbolicPropagation && isVariableUse(code) ? definitionAt(code, file) : undefined;
  return alias?.kind === 'name' ? [...envs, ...bind(pattern.text, alias, env, file)] : envs;
};

const matchEllipsis: Matcher = (pattern, code, env, { file }) =>
  isNamedEllipsis(pattern)
    ? bind(pattern.text, runOf(code.kind === 'empty' ? [] : [code], code), env, file)
    : [env];

const matchUnary: Matcher = (pattern, code, env, matching) => {
  if (pattern.text === '-' && part(pattern, 0).kind === 'number')
    return matchScalar(pattern, code, env, matching);
  return code.kind === 'unary' && code.text === pattern.text
    ? matchSequence(pattern, code, env, matching)
    : NONE;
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
  keyword: matchEntry,
  spread: byParts(matchRequired),
  element: byParts(matchRequired, matchSubset, matchElementChildren),
  array: matchArray,
  object: matchObject,
  pair: matchEntry,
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
  annotation: byParts(matchRequired, matchArguments),
  import: matchImport,
  if: byParts(matchRequired, matchOptional, matchOptional),
  loop: matchLoop,
  each: byParts(matchLoopVariable, matchRequired, matchOptional),
  switch: byParts(matchOptional, matchSubset),
  case: byParts(matchLabels, matchOptional, matchOptional),
  try: matchTry,
  catch: matchCatch,
  with: byParts(matchSubset, matchOptional),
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

/** The entry to all matching. Code in a cast also matches as it is without. */
export const matchNode: Matcher = (pattern, code, env, matching) => {
  spend(matching);
  const matcher = MATCHERS[pattern.kind];
  let envs = matcher(pattern, code, env, matching);
  if (envs.length === 0 && code.kind === 'cast' && pattern.parent)
    return matchNode(pattern, part(code, 1), env, matching);
  if (!matching.options.symbolicPropagation) return envs;
  // With symbolic propagation, a variable stands for the expression that it was given.
  let value = code;
  for (let count = 0; envs.length === 0 && count < MAX_SUBSTITUTIONS; count += 1) {
    const definition = isVariableUse(value) ? definitionAt(value, matching.file) : undefined;
    if (!definition || definition.end > value.start) break;
    value = definition;
    envs = matcher(pattern, value, env, matching);
  }
  return envs;
};
