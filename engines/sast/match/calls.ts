import { type Node, part } from '../syntax/node.js';
import { NONE, runOf } from './bindings.js';
import { matchArguments } from './lists.js';
import { byParts, type Matcher, matchRequired } from './matching.js';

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

export const matchCall: Matcher = (pattern, code, env, matching) => {
  if (matching.file.language === 'ruby') return matchRubyCall(pattern, code, env, matching);
  const isCalledDecorator = code.kind === 'annotation' && code.end > part(code, 0).end;
  return matchCallParts(pattern, isCalledDecorator ? { ...code, kind: 'call' } : code, env, matching);
};
