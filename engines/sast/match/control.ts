import { part } from '../syntax/node.js';
import { NONE } from './bindings.js';
import { matchSubset } from './lists.js';
import { byParts, isScript, matchAnything, type Matcher, matchOptional, matchRequired } from './matching.js';
import { isReturnedImplicitly, matchBlock, matchStatement } from './statements.js';

export const matchReturn: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'return') return matching.match(part(pattern, 0), part(code, 0), env, matching);
  return isReturnedImplicitly(code, matching) ? matching.match(part(pattern, 0), code, env, matching) : NONE;
};

/** `if (…) $BODY` takes the whole body, and a lone statement matches with or without braces. */
export const matchBody: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'block') return matchBlock(pattern, code, env, matching);
  const [only, second] = pattern.children;
  return only && !second && code.kind !== 'empty' ? matchStatement(only, code, env, matching) : NONE;
};

export const matchLabels: Matcher = (pattern, code, env, matching) =>
  pattern.children.length === 0 && code.children.length > 0
    ? NONE
    : matchSubset(pattern, code, env, matching);

const matchForLoop = byParts(matchOptional, matchOptional, matchOptional, matchOptional);

/** `for (...)` matches a loop over a collection too. */
export const matchLoop: Matcher = (pattern, code, env, matching) => {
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
export const matchLoopVariable: Matcher = (pattern, code, env, matching) =>
  matching.match(
    pattern,
    code.kind === 'declare' && pattern.kind !== 'declare' ? part(code, 0) : code,
    env,
    matching,
  );

/** JavaScript's `catch` may leave its variable out; Python's `except E` is not `except E as e`, though `except ...` is. */
export const matchCatch: Matcher = (pattern, code, env, matching) => {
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
export const matchTry: Matcher = (pattern, code, env, matching) =>
  (part(pattern, 1).children.length > 0 ? matchWholeTry : matchPartialTry)(pattern, code, env, matching);
