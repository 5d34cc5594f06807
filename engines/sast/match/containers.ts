import { type Node, part } from '../syntax/node.js';
import { NONE, runOf } from './bindings.js';
import { matchInAnyOrder, matchSequence, matchSubset } from './lists.js';
import { contentOf } from './literals.js';
import { andThen, isScript, type Matcher, type Matching } from './matching.js';

function isOnlyEllipsis({ children }: Node): boolean {
  return children.length === 1 && children[0]?.kind === 'ellipsis';
}

/** Python's `[...]` and `{...}` also match sets and comprehensions that are written in those brackets. */
function isAnyInBrackets(pattern: Node, code: Node, bracket: string, { file }: Matching): boolean {
  const isCollection = code.kind === 'comprehension' || code.kind === 'array';
  return isCollection && isOnlyEllipsis(pattern) && file.text[code.start] === bracket;
}

export const matchObject: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'object') return matchInAnyOrder(pattern, code, env, matching, isScript(matching.file));
  return matching.file.language === 'python' && isAnyInBrackets(pattern, code, '{', matching) ? [env] : NONE;
};

export const matchArray: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'comprehension')
    return pattern.text === '' && isAnyInBrackets(pattern, code, '[', matching) ? [env] : NONE;
  // `except (..., E, ...)` also matches a single type, and `a[$X, ...]` a single index.
  const isListed =
    pattern.text === 'tuple' && (pattern.parent?.kind === 'catch' || pattern.parent?.kind === 'index');
  const isLone = isListed && code.kind !== 'array' && code.kind !== 'empty';
  if (isLone) return matchSequence(pattern, runOf([code], code), env, matching);
  if (code.kind !== 'array' || code.text !== pattern.text) return NONE;
  if (pattern.text === 'set') return matchInAnyOrder(pattern, code, env, matching, false);
  return matchSequence(pattern, code, env, matching);
};

/** Ruby writes a named argument and an entry of a hash alike, and Go a field and an entry of a map. */
export const matchEntry: Matcher = (pattern, code, env, matching) => {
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

export const matchElementChildren: Matcher = (pattern, code, env, matching) => {
  const [only, second] = pattern.children;
  return !only || (!second && only.text.trim() === '...') ? [env] : matchSubset(pattern, code, env, matching);
};
