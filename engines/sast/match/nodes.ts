import { type Kind, type Node, part } from '../syntax/node.js';
import { bind, NONE, runOf } from './bindings.js';
import { definitionAt } from './constants.js';
import {
  byParts,
  matchAnything,
  matchAssignment,
  matchClass,
  matchDeclaration,
  matchFunction,
  matchParameter,
  matchRequired,
} from './definitions.js';
import { isVariableUse } from './file-index.js';
import { matchImport } from './imports.js';
import { isNamedArgument, matchArguments, matchInAnyOrder, matchSequence, matchSubset } from './lists.js';
import { contentOf, matchRegexLiteral, matchScalar, matchString, matchTemplate } from './literals.js';
import {
  isNamedEllipsis,
  isScript,
  type Matcher,
  type Matching,
  matchOptional,
  spend,
  andThen,
} from './matching.js';
import { matchMember, matchName } from './names.js';
import { matchBinary, matchDeep } from './operators.js';
import { isReturnedImplicitly, matchBlock, matchStatement } from './statements.js';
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

function isOnlyEllipsis({ children }: Node): boolean {
  return children.length === 1 && children[0]?.kind === 'ellipsis';
}

/** Python's `[...]` and `{...}` also match sets and comprehensions that are written in those brackets. */
function isAnyInBrackets(pattern: Node, code: Node, bracket: string, { file }: Matching): boolean {
  const isCollection = code.kind === 'comprehension' || code.kind === 'array';
  return isCollection && isOnlyEllipsis(pattern) && file.text[code.start] === bracket;
}

const matchObject: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'object') return matchInAnyOrder(pattern, code, env, matching, isScript(matching.file));
  return matching.file.language === 'python' && isAnyInBrackets(pattern, code, '{', matching) ? [env] : NONE;
};

const matchArray: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'comprehension')
    return pattern.text === '' && isAnyInBrackets(pattern, code, '[', matching) ? [env] : NONE;
  // `except (..., E, ...)` also matches a single type.
  const isLone = code.kind !== 'array' && code.kind !== 'empty' && code.parent?.kind === 'catch';
  if (isLone) return matchSequence(pattern, runOf([code], code), env, matching);
  if (code.kind !== 'array' || code.text !== pattern.text) return NONE;
  if (pattern.text === 'set') return matchInAnyOrder(pattern, code, env, matching, false);
  return matchSequence(pattern, code, env, matching);
};

const matchCallParts = byParts(matchRequired, matchArguments);

function endsInBlock(call: Node): boolean {
  return part(call, 1).children.at(-1)?.kind === 'function';
}

/** Ruby needs no parentheses, and its block is no argument: a pattern without one matches a call with one. */
const matchRubyCall: Matcher = (pattern, code, env, matching) => {
  const [wanted, callee, values] = [part(pattern, 0), part(code, 0), part(code, 1)];
  if (code.kind === 'name' && code.parent?.kind === 'block')
    return matchCallParts(
      pattern,
      { ...code, kind: 'call', children: [code, runOf([], code)] },
      env,
      matching,
    );
  if (code.kind !== 'call') return NONE;
  if (!pattern.parent && pattern.end === wanted.end) return matching.match(wanted, callee, env, matching);
  if (!endsInBlock(code) || endsInBlock(pattern)) return matchCallParts(pattern, code, env, matching);
  const children = [callee, { ...values, children: values.children.slice(0, -1) }];
  return matchCallParts(pattern, { ...code, children }, env, matching);
};

const matchCall: Matcher = (pattern, code, env, matching) => {
  if (matching.file.language === 'ruby') return matchRubyCall(pattern, code, env, matching);
  const isCalledDecorator = code.kind === 'annotation' && code.end > part(code, 0).end;
  return matchCallParts(pattern, isCalledDecorator ? { ...code, kind: 'call' } : code, env, matching);
};

/** Ruby writes a named argument and an entry of a hash alike, and Go a field and an entry of a map. */
const matchEntry: Matcher = (pattern, code, env, matching) => {
  const { language, text } = matching.file;
  const isEither =
    (language === 'ruby' || language === 'go') && (code.kind === 'pair' || code.kind === 'keyword');
  if (code.kind !== pattern.kind && !isEither) return NONE;
  let key = part(code, 0);
  const wanted = part(pattern, 0);
  // A key without quotes binds as a name.
  const isBare = key.kind === 'string' && key.end - key.start === key.text.length;
  if (key.kind === 'string' && (wanted.kind === 'metavariable' ? isBare : pattern.kind === 'keyword'))
    key = contentOf(key, key.text, text);
  else if (wanted.kind === 'string' && code.kind === 'keyword') key = { ...key, kind: 'string' };
  return andThen(matching.match(wanted, key, env, matching), (each) =>
    matching.match(part(pattern, 1), part(code, 1), each, matching),
  );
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
  const isAnyFor =
    head.length === 1 &&
    head[0]?.kind === 'ellipsis' &&
    (pattern.text === 'for' || matching.file.language === 'go');
  if (isAnyFor && code.kind === 'each') return matchOptional(part(pattern, 3), part(code, 2), env, matching);
  const isSameSort = pattern.text === code.text || (isAnyFor && code.text === 'for');
  return isSameSort ? matchForLoop(pattern, code, env, matching) : NONE;
};

/** The pattern need not declare the variable. */
const matchLoopVariable: Matcher = (pattern, code, env, matching) =>
  matching.match(
    pattern,
    code.kind === 'declare' && pattern.kind !== 'declare' ? part(code, 0) : code,
    env,
    matching,
  );

/** JavaScript's `catch` may leave its variable out; Python's `except E` is not `except E as e`, though `except ...` is. */
const matchCatch: Matcher = (pattern, code, env, matching) => {
  const isBare = part(code, 0).kind === 'empty';
  const isExact = matching.file.language === 'python' && part(pattern, 1).kind !== 'ellipsis';
  if (isExact && !isBare && part(pattern, 0).kind === 'empty') return NONE;
  const matchTarget = isBare && isScript(matching.file) ? matchAnything : matchOptional;
  return byParts(matchTarget, isExact ? matchRequired : matchOptional, matchOptional)(
    pattern,
    code,
    env,
    matching,
  );
};

const matchWholeTry = byParts(matchOptional, matchSubset, matchRequired, matchRequired);
const matchPartialTry = byParts(matchOptional, matchSubset, matchOptional, matchOptional);

/** A pattern with handlers but no `finally` matches only code without one. */
const matchTry: Matcher = (pattern, code, env, matching) =>
  (part(pattern, 1).children.length > 0 ? matchWholeTry : matchPartialTry)(pattern, code, env, matching);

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
