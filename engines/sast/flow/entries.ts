import { codeOf, EMPTY, lastName, type Node, part, type SourceFile } from '../syntax/node.js';
import { runStatements, runUncalled } from './bodies.js';
import { selfOf } from './classes.js';
import { newFrame, SELF, spend } from './frames.js';
import { marksOf } from './marks.js';
import { withoutDeposits } from './services.js';
import type { Frame, Run, Value, Variable } from './state.js';
import { openCall } from './summaries.js';
import { isPromising } from './suspicion.js';
import { detached, isTainted, join, reshaped, UNKNOWN } from './value.js';

/** The top level of a file, and each function that is within no other. Anyone may call those. */
export function entriesOf(file: SourceFile): Node[] {
  const entries = [file.root];
  const nodes = [file.root];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (node.kind !== 'function') for (const child of node.children.toReversed()) nodes.push(child);
    else if (part(node, 2) !== EMPTY) entries.push(node);
  }
  return entries;
}

/** The functions that hold a source, or use by name one that does. */
function sourceBearers(run: Run, entries: Node[]): Set<Node> {
  const { aboveSources } = marksOf(run.set, run.unit);
  const bearers = new Set(entries.filter((entry) => aboveSources.has(entry)));
  const wordsOf = new Map(
    bearers.size > 0 ? entries.map((entry) => [entry, new Set(codeOf(run.unit, entry).match(/\w+/g))]) : [],
  );
  for (const bearer of bearers) {
    const name = /\w+/.exec(lastName(part(bearer, 0)) || lastName(part(bearer.parent ?? EMPTY, 0)))?.[0];
    spend(run, entries.length >> 4);
    for (const [entry, words] of wordsOf) if (name && words.has(name)) bearers.add(entry);
  }
  return bearers;
}

/** Those in which taint may turn up. Any other is interpreted only when it is called with some. */
export function promising(run: Run, entries: Node[]): Node[] {
  const bearers = sourceBearers(run, entries);
  return entries.filter((entry) => bearers.has(entry) || isPromising(run, entry));
}

/** Go's methods name their type anew each time. */
function instancesOf(self: Value): Variable | undefined {
  const node = self.type?.node;
  return (
    node &&
    (node.kind === 'class' && node.text !== 'impl'
      ? node
      : `type ${lastName(node.kind === 'class' ? part(node, 0) : node)}`)
  );
}

function isInstances(variable: Variable): boolean {
  return typeof variable === 'string'
    ? variable.startsWith('type ')
    : variable.kind === 'class' || variable.kind === 'object';
}

function leave(run: Run, variable: Variable, left: Value): void {
  const value = withoutDeposits(left);
  const known = run.leftovers.get(variable);
  if (isTainted(value)) run.leftovers.set(variable, known ? join(known, detached(value)) : detached(value));
}

function noteLeftovers({ run, activation }: Frame, instances: Variable | undefined): void {
  const { values } = activation.environment;
  for (const variable of activation.globals) leave(run, variable, values.get(variable) ?? UNKNOWN);
  const fields = new Map([...(values.get(SELF)?.fields ?? [])].filter(([, field]) => isTainted(field)));
  if (instances) leave(run, instances, reshaped(UNKNOWN, { fields }));
}

/** Whether an entry names a global or a field in which some entry has left taint. */
export function meetsLeftovers(run: Run, entry: Node): boolean {
  const code = run.unit.text.slice(entry.start, entry.end);
  const own = instancesOf(selfOf(run.unit, entry));
  return [...run.leftovers].some(([variable, value]) => {
    if (isInstances(variable))
      return variable === own && [...(value.fields?.keys() ?? [])].some((key) => code.includes(key));
    return code.includes(typeof variable === 'string' ? variable.slice(1) : variable.text);
  });
}

/** With `leftovers`, it starts from the taint that other entries leave in globals and in its class's fields. */
export function runEntry(run: Run, node: Node, leftovers: ReadonlyMap<Variable, Value>): void {
  const file = run.unit;
  if (node === file.root) {
    const frame = newFrame(run, file, node);
    run.evaluate(frame, node);
    return noteLeftovers(frame, undefined);
  }
  const blank = selfOf(file, node);
  const instances = instancesOf(blank);
  const self = reshaped(blank, { fields: instances ? leftovers.get(instances)?.fields : undefined });
  const globals = new Map([...leftovers].filter(([variable]) => !isInstances(variable)));
  const frame = openCall(
    run,
    { file, node },
    { self, values: [], block: undefined, globals, taints: [] },
    false,
  );
  runStatements(frame);
  runUncalled(frame);
  noteLeftovers(frame, instances);
}
