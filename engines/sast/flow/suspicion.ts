import { type Node, part, type SourceFile } from '../syntax/node.js';
import { lastName } from './modules/outline.js';
import type { RuleSet } from './rule-set.js';
import type { Call, Suspicion } from './state.js';

const REQUEST = /^(?:req|request|r|c|ctx|context|httpContext|(?:http|servlet)\w*Request)$/i;
const FETCHES_INPUT =
  /^(?:get|read|current|extract)_?\w*(?:param|input|query|header|cookie|argument|request)/i;

function isRequest(file: SourceFile, node: Node): boolean {
  const name = lastName(node);
  // Go hands a context to nearly everything, and it holds no input.
  return REQUEST.test(name) && !(file.language === 'go' && /^(?:ctx|context)$/.test(name));
}

/** Whether a call is handed a request, or is named for fetching input. */
export function looksLikeFetch(file: SourceFile, call: Node): boolean {
  return (
    part(call, 1).children.some((node) => isRequest(file, node)) ||
    FETCHES_INPUT.test(lastName(part(call, 0)))
  );
}

export function suspicionOf(file: SourceFile, { node, receiver, args }: Call): Suspicion {
  if (receiver?.value.pending?.suspicion === 'strong' || looksLikeFetch(file, node)) return 'strong';
  return args.every(({ value }) => value.isLiteral) ? 'weak' : 'none';
}

/** The least suspicion for which a call is followed when its result only goes on into another file. */
export function relayThreshold(file: SourceFile): Suspicion {
  // Flask and Rails keep the request where any function can reach it.
  return file.language === 'python' || file.language === 'ruby' ? 'weak' : 'strong';
}

/** Whether any function may carry a flow, without a source, a sink or a call that looks like a fetch in it. */
export function suspectsAll(set: RuleSet, file: SourceFile): boolean {
  return set.defaults !== set.all || relayThreshold(file) === 'weak';
}
