import { codeOf, EMPTY, type Node, part } from '../syntax/node.js';
import { bind, bindDeclared, stepped } from './binding.js';
import { addAnywhere } from './containers.js';
import { combine } from './operators.js';
import { mutatePlace, shared } from './places.js';
import type { Frame, Value } from './state.js';
import { rulesOf } from './taint.js';
import { collectionOf } from './types.js';
import { altered, listOf, UNKNOWN } from './value.js';

function assigned(frame: Frame, statement: Node, source: Node): Value {
  return stepped(frame, statement, shared(frame, source, frame.run.evaluate(frame, source)));
}

export function evaluateDeclare(frame: Frame, node: Node): Value {
  const { run, file } = frame;
  const source = part(node, 2);
  if (source === EMPTY) {
    const isEmptyList =
      file.language === 'go' &&
      collectionOf(run, part(node, 1)) === 'list' &&
      codeOf(file, part(node, 1)).startsWith('[]');
    bindDeclared(frame, node, isEmptyList ? listOf([]) : UNKNOWN);
    return UNKNOWN;
  }
  const value = assigned(frame, node, source);
  bindDeclared(frame, node, value);
  // As a condition it says whether the pattern fits, whatever the value is.
  return node.parent?.kind === 'block' ? value : altered(value, { constant: undefined });
}

/** `request.body.name = escape(request.body.name)` holds, although the target is part of a source. */
function asReplacement(frame: Frame, node: Node, value: Value): Value {
  const { run, file } = frame;
  const [target, source] = [part(node, 0), part(node, 1)];
  if (target.kind !== 'member' && target.kind !== 'index') return value;
  const isReplacement =
    value.isLiteral ||
    (source.end - source.start < 500 && codeOf(file, source).includes(codeOf(file, target)));
  return isReplacement && frame.marks.aboveSources.has(target)
    ? altered(value, { vetted: run.set.all & ~rulesOf(value.taints) })
    : value;
}

export function evaluateAssign(frame: Frame, node: Node): Value {
  const [target, source] = [part(node, 0), part(node, 1)];
  if (node.text === '<-') {
    const sent = assigned(frame, node, source);
    mutatePlace(frame, target, (channel) => addAnywhere(channel, sent));
    return sent;
  }
  const left = node.text === '=' ? undefined : { value: frame.run.evaluate(frame, target), node: target };
  const value = left
    ? stepped(frame, node, combine(frame, node.text.slice(0, -1), left, source))
    : assigned(frame, node, source);
  bind(frame, target, asReplacement(frame, node, value));
  return value;
}
