import { lastName, type Node, part, type SourceFile } from '../syntax/node.js';
import { marksOf } from './marks.js';
import type { RuleSet } from './rule-set.js';
import type { Call, Run, Suspicion } from './state.js';

const MAX_IDLE_LENGTH = 800;
const REQUEST = /^(?:req|request|r|c|ctx|context|httpContext|(?:http|servlet)\w*Request)$/i;
const FETCHES_INPUT =
  /^(?:get|read|current|extract)_?\w*(?:param|input|query|header|cookie|argument|request)/i;

function isRequest(file: SourceFile, node: Node): boolean {
  const name = lastName(node.kind === 'unary' && node.text === '&' ? part(node, 0) : node);
  // Go hands a context to nearly everything, and it holds no input.
  return REQUEST.test(name) && !(file.language === 'go' && /^(?:ctx|context)$/.test(name));
}

/** Whether a call is handed a request, or is named for fetching input. */
function looksLikeFetch(file: SourceFile, call: Node): boolean {
  return (
    part(call, 1).children.some((node) => isRequest(file, node)) ||
    FETCHES_INPUT.test(lastName(part(call, 0)))
  );
}

/** Whether a file's words leave room for a call that fetches input from another file. */
export function mayFetch(path: string, text: string): boolean {
  return (
    /\.(?:pyw?|rb)$/i.test(path) ||
    /req|param|input|query|header|cookie|context|\((?:r|c|ctx)[,)]/i.test(text)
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
function suspectsAll(set: RuleSet, file: SourceFile): boolean {
  return set.defaults !== set.all || relayThreshold(file) === 'weak';
}

function holdsFetch(file: SourceFile, entry: Node): boolean {
  const nodes = [entry];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if ((node.kind === 'call' || node.kind === 'new') && looksLikeFetch(file, node)) return true;
    for (const child of node.children) if (child.children.length > 0) nodes.push(child);
  }
  return false;
}

/** Whether taint may turn up in a function of the unit that is handed none. */
export function isPromising({ set, unit }: Run, node: Node): boolean {
  const { aboveSources, aboveSinks } = marksOf(set, unit);
  return suspectsAll(set, unit) || aboveSources.has(node) || aboveSinks.has(node) || holdsFetch(unit, node);
}

/** Without taint or a source, a function can only give constants and objects, which a long one seldom does. */
export function isShort(node: Node): boolean {
  return node.end - node.start < MAX_IDLE_LENGTH;
}
