import type { Node } from '../syntax/node.js';
import { RESTART } from './modules/shelf.js';
import type { Doubt, Run, Suspicion, Value } from './state.js';
import { type Mask, rulesOf } from './taint.js';
import { altered, reshaped, uniteDoubts, UNKNOWN, withTaints } from './value.js';

/** How many imports, re-exports and factories may lie between a name and what it stands for. */
const MAX_HOPS = 12;
/** How many untainted calls, each in another file, may lie between a source and the unit. */
const MAX_DOUBT_DEPTH = 4;

function withShelf<Result>(
  run: Run,
  isClosed: boolean,
  work: () => Result,
): { result: Result; wasAsked: boolean } {
  const { shelf } = run;
  const { isClosed: wasClosed, wasAsked } = shelf;
  shelf.isClosed = isClosed;
  shelf.wasAsked = false;
  const outcome = { result: work(), wasAsked: shelf.wasAsked };
  shelf.isClosed = wasClosed;
  shelf.wasAsked = wasAsked;
  return outcome;
}

export function withOtherFiles<Result>(run: Run, work: () => Result): Result {
  return withShelf(run, false, work).result;
}

/** Undefined if the answer depends on another file. */
export function withoutOtherFiles<Result>(run: Run, work: () => Result): Result | undefined {
  const { result, wasAsked } = withShelf(run, true, work);
  return wasAsked ? undefined : result;
}

export function doubted(
  run: Run,
  value: Value,
  node: Node,
  work: () => Value,
  suspicion: Suspicion = 'none',
): Value {
  let settled: Value | undefined;
  let isSettling = false;
  const pending: Doubt = {
    node,
    suspicion,
    settle() {
      if (settled || isSettling) return settled ?? UNKNOWN;
      isSettling = true;
      try {
        settled = withOtherFiles(run, work);
      } finally {
        isSettling = false;
      }
      return settled;
    },
  };
  // Only so many doubts are kept, and those that are suspected come first.
  const doubts =
    suspicion === 'none' ? uniteDoubts(value.doubts, [pending]) : uniteDoubts([pending], value.doubts);
  return altered(value, { pending, doubts });
}

/** Works a value out now if no other file is needed, and otherwise when it comes to matter. */
export function lazily(run: Run, node: Node, work: () => Value, meanwhile = UNKNOWN): Value {
  if (run.followed.has(node)) return withOtherFiles(run, work);
  return withoutOtherFiles(run, work) ?? doubted(run, meanwhile, node, work);
}

/** What a pending value stands for, with what has been written to it since. */
export function settle(run: Run, value: Value): Value {
  if (!value.pending || run.shelf.refuses()) return value;
  let found = value;
  for (let hops = 0; found.pending && hops < MAX_HOPS; hops += 1) {
    const next = found.pending.settle();
    const fields = found.fields ? new Map([...(next.fields ?? []), ...found.fields]) : next.fields;
    const kept = {
      fields,
      rest: found.rest ?? next.rest,
      type: next.type ?? found.type,
      identity: found.identity,
    };
    const referents = found.referents ? [...found.referents, ...(next.referents ?? [])] : next.referents;
    found = withTaints(reshaped(next, { ...kept, referents }), found.own);
  }
  return found;
}

/** Our own sources are the inputs of frameworks, which only some calls can get at. A user's may be anywhere. */
function rulesAtStake(run: Run, doubt: Doubt, rules: Mask, least: Suspicion): Mask {
  const isSuspect = doubt.suspicion === 'strong' || doubt.suspicion === least || least === 'none';
  return isSuspect ? rules : rules & ~run.set.defaults;
}

function givesTaint(run: Run, doubt: Doubt, rules: Mask, depth: number): boolean {
  if (rules === 0n) return false;
  const value = doubt.settle();
  const isInner = (inner: Doubt): boolean =>
    givesTaint(run, inner, rulesAtStake(run, inner, rules, 'weak'), depth + 1);
  const isTainted =
    (rulesOf(value.taints) & rules) !== 0n || (depth < MAX_DOUBT_DEPTH && !!value.doubts?.some(isInner));
  if (isTainted) run.followed.add(doubt.node);
  return isTainted;
}

/** Looks into code that was passed over. If it gives taint after all, the entry starts again and follows it. */
export function resolveDoubts(run: Run, doubts: readonly Doubt[], rules: Mask, least: Suspicion): void {
  const known = run.followed.size;
  for (const doubt of doubts) givesTaint(run, doubt, rulesAtStake(run, doubt, rules, least), 1);
  if (run.followed.size === known) return;
  run.summaries.clear();
  run.initial.clear();
  throw RESTART;
}
