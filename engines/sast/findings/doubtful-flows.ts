import type { Step } from '../flow/index.js';
import { nodesOfKind } from '../match/file-index.js';
import { isWithin } from '../match/ranges.js';
import { type Node, part, type SourceFile } from '../syntax/node.js';
import { saysChecks, saysCleans } from './check-names.js';
import { enclosing } from './site.js';

/** Every step is a place where a check may have gone unseen, and large code has more checks. */
const MAX_STEPS = 24;
const LARGE_CODE = { text: 50_000, files: 3, steps: 12 };

const COLLABORATOR = /(?:service|repository|repo|dao|client|manager|provider|api)$/i;
const ASKS_ELSEWHERE = /^(?:fetch|download\w*)$/i;
const PASSES_TEXT_ON = /build|format|render|resolve|join|combine|decode|parse|(?:path|ur[li]|sql|query)$/i;
const ROUTE_CONVERTERS = ['int', 'float', 'uuid'];
const ANCHORED_REGEX = /^(?:\/|%r.)(?:\\A|\^)/;

function nameOf(node: Node): string {
  return node.kind === 'member' ? part(node, 1).text : node.text;
}

function calleeOf(call: Node): { owner: string; name: string } {
  const callee = part(call, 0);
  return { owner: callee.kind === 'member' ? nameOf(part(callee, 0)) : '', name: nameOf(callee) };
}

function expressionsIn(node: Node): Node[] {
  return node.kind === 'block' ? [] : [node, ...node.children.flatMap(expressionsIn)];
}

function isBinding({ kind }: Node): boolean {
  return kind === 'declare' || kind === 'assign' || kind === 'parameter';
}

/** The variables that hold the value after a step. */
function holdersAfter({ node }: Step): string[] {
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

function passesThrough(steps: Step[], isSuch: (owner: string, name: string) => boolean): boolean {
  const isSuchCall = ({ owner, name }: ReturnType<typeof calleeOf>): boolean => isSuch(owner, name);
  return steps.some((step, at) => {
    const previous = steps[at - 1];
    const passages = previous ? passagesOf(previous, step, steps[at + 1]) : [];
    return passages.length > 0 && passages.every((calls) => calls.map(calleeOf).some(isSuchCall));
  });
}

function answersOnItsOwn(owner: string, name: string): boolean {
  return ASKS_ELSEWHERE.test(name) || (COLLABORATOR.test(owner) && !PASSES_TEXT_ON.test(name));
}

function isCondition(call: Node): boolean {
  let node = call;
  while (node.parent?.kind === 'unary' || node.parent?.kind === 'binary') node = node.parent;
  const { parent } = node;
  return (parent?.kind === 'if' || parent?.kind === 'conditional') && part(parent, 0) === node;
}

/** Whether the value is handed to a check between one step and the next. */
function isCheckedBetween(step: Step, next: Step, cwes: string[]): boolean {
  const holders = holdersAfter(step);
  if (step.file !== next.file || holders.length === 0) return false;
  const scope = enclosing(step.node, 'function');
  return nodesOfKind(step.file, 'call').some(
    (call) =>
      call.start >= step.node.end &&
      call.end <= next.node.start &&
      (!scope || isWithin(call, scope)) &&
      expressionsIn(part(call, 1)).some(({ kind, text }) => kind === 'name' && holders.includes(text)) &&
      saysChecks(calleeOf(call).name, isCondition(call), cwes),
  );
}

/** The engine cannot read a regular expression that is put together while the program runs. */
function isSortedByPrefix({ file, node }: Step): boolean {
  const choice = node.kind === 'switch' ? node : node.parent;
  if (choice?.kind !== 'switch') return false;
  const labels = part(choice, 1).children.flatMap((each) => part(each, 0).children);
  return labels.some(({ start, end }) => ANCHORED_REGEX.test(file.text.slice(start, end)));
}

/** A Ruby model's attributes are not declared, so writing one taints the whole record. */
function ridesOnRecord(steps: Step[]): boolean {
  return steps.some(({ file, node }, at) => {
    const target = part(node, 0);
    if (file.language !== 'ruby' || node.kind !== 'assign' || target.kind !== 'member') return false;
    const later = steps.slice(at + 1);
    const isRead = later.some((step) =>
      step.file.text.slice(step.node.start, step.node.end).includes(nameOf(target)),
    );
    return !isRead && later.some((step) => step.node.kind === 'name' || step.node.kind === 'parameter');
  });
}

/** A rule cannot tie Flask's `<int:page>` to the parameter `page` where a route has text parameters too. */
function isConvertedByRoute({ file, node }: Step): boolean {
  const view = file.language === 'python' ? enclosing(node, 'function') : undefined;
  const [name] = holdersAfter({ kind: 'source', file, node });
  const decorators = view ? expressionsIn(part(view, 4)) : [];
  return decorators.some(({ text }) => ROUTE_CONVERTERS.some((each) => text.includes(`<${each}:${name}>`)));
}

function isTooLong(steps: Step[]): boolean {
  const files = new Set<SourceFile>(steps.map(({ file }) => file));
  if (files.size === 1) return false;
  const isLarge = [...files].reduce((length, { text }) => length + text.length, 0) > LARGE_CODE.text;
  return isLarge
    ? files.size > LARGE_CODE.files || steps.length > LARGE_CODE.steps
    : steps.length > MAX_STEPS;
}

/** Why a flow is more likely false than true, if it is. */
export function doubtAboutFlow(steps: Step[], cwes: string[]): string | undefined {
  if (steps[0] && isConvertedByRoute(steps[0]))
    return 'The route turns this parameter into a number or a UUID.';
  if (isTooLong(steps)) return 'The flow is long, and a check on the way may have gone unseen.';
  if (passesThrough(steps, (owner, name) => saysCleans(owner, name, cwes)))
    return 'The value passes a function that was not followed, and whose name says that it cleans it.';
  if (passesThrough(steps, answersOnItsOwn))
    return 'The value is the answer of a service that was not followed, and may not hold what was sent to it.';
  if (steps.slice(1).some((next, at) => isCheckedBetween(steps[at] ?? next, next, cwes)))
    return 'The value is first handed to a function whose name says that it checks it.';
  if (cwes.includes('CWE-601') && steps.some(isSortedByPrefix))
    return 'The start of the value is first matched against a regular expression.';
  if (ridesOnRecord(steps))
    return 'One attribute of a record holds request data, and it may not be the one used.';
  return undefined;
}
