import type { Step } from '../flow/index.js';
import { type Node, part } from '../syntax/node.js';

export function nameOf(node: Node): string {
  return node.kind === 'member' ? part(node, 1).text : node.text;
}

export function calleeOf(call: Node): { owner: string; name: string } {
  const callee = part(call, 0);
  return { owner: callee.kind === 'member' ? nameOf(part(callee, 0)) : '', name: nameOf(callee) };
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
export function passesThrough(steps: Step[], isSuch: (owner: string, name: string) => boolean): boolean {
  const isSuchCall = ({ owner, name }: ReturnType<typeof calleeOf>): boolean => isSuch(owner, name);
  return steps.some((step, at) => {
    const previous = steps[at - 1];
    const passages = previous ? passagesOf(previous, step, steps[at + 1]) : [];
    return passages.length > 0 && passages.every((calls) => calls.map(calleeOf).some(isSuchCall));
  });
}
