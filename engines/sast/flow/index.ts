import { OutOfSteps } from '../match/match.js';
import { mayMatch } from '../match/prefilter.js';
import type { TaintRule } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';
import { entriesOf, meetsLeftovers, promising, runEntry } from './entries.js';
import { evaluate } from './interpreter.js';
import { libraryOf } from './library/index.js';
import { completeMarks, marksOf } from './marks.js';
import { declaredMember } from './members.js';
import { type Project, Restart, Shelf } from './modules/shelf.js';
import { ruleSetOf } from './rule-set.js';
import type { Flow, Run, Value, Variable } from './state.js';
import { mayFetch } from './suspicion.js';

export type { Project } from './modules/shelf.js';
export type { Flow, Step } from './state.js';

function newRun(rules: TaintRule[], unit: SourceFile, project: Project): Run {
  const run: Run = {
    set: ruleSetOf(rules),
    unit,
    library: libraryOf(unit.language),
    shelf: new Shelf(project, unit),
    evaluate,
    readMember: (object, name) => declaredMember(run, object, name),
    flows: new Map(),
    summaries: new Map(),
    members: new Map(),
    initial: new Map(),
    followed: new Set(),
    leftovers: new Map(),
    stack: [],
    idleCalls: 0,
    nesting: 0,
    steps: 0,
    identities: 0,
    isCutShort: false,
  };
  return run;
}

/** Starts the entry again each time that it needs one more file. What it had finished is remembered. */
async function complete(run: Run, entry: Node, leftovers: ReadonlyMap<Variable, Value>): Promise<void> {
  for (;;) {
    try {
      Object.assign(run, { stack: [], idleCalls: 0, nesting: 0 });
      return runEntry(run, entry, leftovers);
    } catch (error) {
      if (!(error instanceof Restart)) throw error;
      await run.shelf.restock();
    }
  }
}

async function runEntries(run: Run): Promise<void> {
  const { set, unit } = run;
  completeMarks(marksOf(set, unit), set, unit, set.all);
  const entries = entriesOf(unit);
  for (const entry of promising(run, entries)) await complete(run, entry, new Map());
  const leftovers = new Map(run.leftovers);
  if (leftovers.size === 0) return;
  for (const entry of entries.slice(1).filter((each) => meetsLeftovers(run, each)))
    await complete(run, entry, leftovers);
}

/** Pairs of sinks of one rule of which one holds the other, as `read(open(path))` does, are one flow. */
function outermost(flows: Flow[]): Flow[] {
  const sinks = new Set(flows.map((flow) => flow.sink.match.node));
  return flows.filter(({ sink }) => {
    for (let above = sink.match.node.parent; above && above.kind !== 'block'; above = above.parent)
      if (sinks.has(above)) return false;
    return true;
  });
}

/**
 * The flows that start in a file's functions, one for each rule and sink. `onOutOfSteps` is called if some of its
 * code could not be followed to the end; the flows found until then are still given.
 */
export async function findFlows(
  rules: TaintRule[],
  file: SourceFile,
  project: Project,
  onOutOfSteps: () => void,
): Promise<Flow[]> {
  if (rules.length === 0) return [];
  const run = newRun(rules, file, project);
  try {
    await runEntries(run);
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
    run.isCutShort = true;
  }
  if (run.isCutShort || run.shelf.isFull) onOutOfSteps();
  return rules.flatMap((rule) => {
    const flows = [...(run.flows.get(rule)?.values() ?? [])];
    return rule.isDefault ? outermost(flows) : flows;
  });
}

/** False for a file in which no flow can start or pass, as far as its words tell. */
export function mayHaveFlows(rules: TaintRule[], path: string, text: string): boolean {
  if (rules.some(({ isDefault }) => !isDefault)) return true;
  const holdsEnd = ({ taint }: TaintRule): boolean =>
    [...taint.sources, ...taint.sinks].some(({ formula }) => mayMatch(formula, text));
  return rules.length > 0 && (mayFetch(path, text) || rules.some(holdsEnd));
}
