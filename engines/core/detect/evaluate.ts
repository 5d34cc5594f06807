import { compare, type Means } from './comparisons.js';
import type { Comparison, Detect, Existence, Junction, Scoped, Truth } from './language.js';
import { follow, type Reach, type Spot, type Viewer } from './paths.js';

/** A place that decided a verdict. Where something is missing, `node` is the nearest that exists. */
export interface Cause<Node> extends Spot<Node> {
  isMissing: boolean;
  /** The element of the outermost `scope` that held. */
  element?: Spot<Node>;
}

export interface Verdict<Node> {
  holds: Truth;
  /**
   * Empty when unknown. Where every rule of an `and` or an `or` was needed, these are the last one's:
   * write preconditions first.
   */
  causes: Cause<Node>[];
}

export interface Reading<Node> extends Means {
  view: Viewer<Node>;
}

interface Focus<Node> {
  event: Spot<Node>;
  root: Spot<Node>;
  reading: Reading<Node>;
}

function reachOf<Node>(path: string, { event, root, reading }: Focus<Node>): Reach<Node> {
  const steps = path.split('/').filter((step) => step !== '');
  const start = steps[0] === 'root' ? root : event;
  const isAnchored = steps[0] === 'root' || steps[0] === 'event';
  return follow(start, isAnchored ? steps.slice(1) : steps, reading.view);
}

function absence<Node>(reach: Reach<Node>, focus: Focus<Node>): Cause<Node>[] {
  return [{ ...(reach.broken ?? focus.event), isMissing: true }];
}

/** Holds when one of the verdicts does. With none at all, the cause is what is missing. */
function anyOf<Node>(verdicts: Verdict<Node>[], reach: Reach<Node>, focus: Focus<Node>): Verdict<Node> {
  const holding = verdicts.filter(({ holds }) => holds === true);
  if (holding.length > 0) return { holds: true, causes: holding.flatMap(({ causes }) => causes) };
  if (reach.isOpen || verdicts.some(({ holds }) => holds === undefined))
    return { holds: undefined, causes: [] };
  const causes = verdicts.flatMap((verdict) => verdict.causes);
  return { holds: false, causes: causes.length > 0 ? causes : absence(reach, focus) };
}

function testNode<Node>(rule: Comparison | Existence, node: Node, reading: Reading<Node>): Truth {
  const seen = reading.view(node);
  if (seen.kind !== 'scalar') return rule.op === 'exists';
  const actual = seen.value;
  if (actual === null) return false;
  if (rule.op === 'exists') return actual !== '';
  const truths = [rule.value].flat().map((wanted) => compare(rule, actual, wanted, reading));
  if (truths.includes(true)) return true;
  return truths.includes(undefined) ? undefined : false;
}

function judgeTest<Node>(rule: Comparison | Existence, focus: Focus<Node>): Verdict<Node> {
  const reach = reachOf(rule.path, focus);
  const verdicts = reach.found.map((spot) => ({
    holds: testNode(rule, spot.node, focus.reading),
    causes: [{ ...spot, isMissing: false }],
  }));
  return anyOf(verdicts, reach, focus);
}

function judgeScope<Node>({ path, rule }: Scoped, focus: Focus<Node>): Verdict<Node> {
  const reach = reachOf(path, focus);
  const elements = reach.found.filter(({ node }) => {
    const seen = focus.reading.view(node);
    return seen.kind !== 'scalar' || seen.value !== null;
  });
  const verdicts = elements.map((element) => {
    const { holds, causes } = judge(rule, { ...focus, event: element });
    return { holds, causes: holds ? causes.map((cause) => ({ ...cause, element })) : causes };
  });
  return anyOf(verdicts, reach, focus);
}

function judgeJunction<Node>({ op, rules }: Junction, focus: Focus<Node>): Verdict<Node> {
  if (op === 'and') {
    let verdict: Verdict<Node> = { holds: true, causes: [] };
    for (const rule of rules) {
      const next = judge(rule, focus);
      if (next.holds === false) return next;
      if (verdict.holds) verdict = next;
    }
    return verdict;
  }
  const verdicts = rules.map((rule) => judge(rule, focus));
  const holding = verdicts.filter(({ holds }) => holds === true);
  if (holding.length > 0) return { holds: true, causes: holding.flatMap(({ causes }) => causes) };
  return verdicts.find(({ holds }) => holds === undefined) ?? verdicts.at(-1) ?? { holds: false, causes: [] };
}

function judgePlain<Node>(rule: Detect, focus: Focus<Node>): Verdict<Node> {
  if ('rules' in rule) return judgeJunction(rule, focus);
  return rule.op === 'scope' ? judgeScope(rule, focus) : judgeTest(rule, focus);
}

function judge<Node>(rule: Detect, focus: Focus<Node>): Verdict<Node> {
  const verdict = judgePlain(rule, focus);
  if (!rule.not || verdict.holds === undefined) return verdict;
  // What held of an element says nothing about that element once it is negated.
  const causes = verdict.causes.map(({ node, keys, isMissing }) => ({ node, keys, isMissing }));
  return { holds: !verdict.holds, causes };
}

/** Three-valued: a verdict that depends on an unknown value is unknown, and so is its negation. */
export function evaluate<Node>(rule: Detect, document: Node, reading: Reading<Node>): Verdict<Node> {
  const root = { node: document, keys: [] };
  return judge(rule, { event: root, root, reading });
}
