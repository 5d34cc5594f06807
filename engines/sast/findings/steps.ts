import type { Step } from '../flow/index.js';
import { codeOf, isChained, lastName, type Node, part, type SourceFile } from '../syntax/node.js';
import { enclosing } from './site.js';

/** How much of a long function is read on each side of the match. */
const MAX_REACH = 4000;

export function calleeOf(call: Node): { owner: string; name: string } {
  const callee = part(call, 0);
  return { owner: callee.kind === 'member' ? lastName(part(callee, 0)) : '', name: lastName(callee) };
}

export function expressionsIn(node: Node): Node[] {
  return node.kind === 'block' ? [] : [node, ...node.children.flatMap(expressionsIn)];
}

function isBinding({ kind }: Node): boolean {
  return kind === 'declare' || kind === 'assign' || kind === 'parameter';
}

/** The variables that hold the value after a step. */
export function holdersAfter({ node }: Step): string[] {
  const target = isBinding(node) ? part(node, 0) : node;
  if (target.kind === 'name') return [target.text];
  const isUnpacked = isBinding(node) && (target.kind === 'array' || target.kind === 'object');
  return isUnpacked ? expressionsIn(target).flatMap(({ kind, text }) => (kind === 'name' ? [text] : [])) : [];
}

/** For each use that a step makes of the one before it, the calls that take it as an argument. */
function passagesOf(previous: Step, step: Step, next: Step | undefined): Node[][] {
  if (previous.file !== step.file) return [];
  const holders = holdersAfter(previous);
  const parts = isBinding(step.node) ? step.node.children.slice(1) : [step.node];
  const uses = parts
    .flatMap(expressionsIn)
    .filter((node) => node === previous.node || (node.kind === 'name' && holders.includes(node.text)));
  // A call that is a step of its own was followed, so its name need not be believed.
  const wasFollowed = (call: Node): boolean => call === step.node && next !== undefined;
  return uses.map((use) => {
    const calls: Node[] = [];
    for (let node = use; node !== step.node && node.parent; node = node.parent)
      if (node.parent.kind === 'call' && node.kind === 'list' && !wasFollowed(node.parent))
        calls.push(node.parent);
    return calls;
  });
}

/** Whether at some step the value goes on only as the result of such a call, which the engine did not follow. */
export function passesThrough(
  steps: Step[],
  isSuch: (owner: string, name: string, call: Node) => boolean,
): boolean {
  const isSuchCall = (call: Node): boolean => {
    const { owner, name } = calleeOf(call);
    return isSuch(owner, name, call);
  };
  return steps.some((step, at) => {
    const previous = steps[at - 1];
    const passages = previous ? passagesOf(previous, step, steps[at + 1]) : [];
    return passages.length > 0 && passages.every((calls) => calls.some(isSuchCall));
  });
}

export function nodesIn(node: Node): Node[] {
  return [node, ...node.children.flatMap(nodesIn)];
}

/** `a.b[c].d()` of its `a`. */
export function chainAround(node: Node): Node {
  const { parent } = node;
  return parent && isChained(parent) && part(parent, 0) === node ? chainAround(parent) : node;
}

/** A function's annotations, name and parameters. */
export function headOf(file: SourceFile, definition: Node): string {
  const start = Math.min(definition.start, ...part(definition, 4).children.map((each) => each.start));
  return file.text.slice(start, part(definition, 2).start);
}

/** A function without a name has that of the variable or key that it is given to. */
export function functionNameAround(file: SourceFile, node: Node): string {
  const definition = enclosing(node, 'function');
  if (!definition) return '';
  const { parent } = definition;
  const isGiven =
    parent && part(definition, 0).kind === 'empty' && (isBinding(parent) || parent.kind === 'pair');
  return codeOf(file, part(isGiven ? parent : definition, 0));
}

export function textAround(file: SourceFile, node: Node, scope: Node): string {
  return file.text.slice(
    Math.max(scope.start, node.start - MAX_REACH),
    Math.min(scope.end, node.end + MAX_REACH),
  );
}
