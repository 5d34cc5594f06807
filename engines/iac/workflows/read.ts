import type { Analysis } from '../../core/analyzer.js';
import type { Observation } from '../../core/observation.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import type { Resource } from '../checks/check.js';
import { entriesOf, field, itemsOf, record, textOf } from '../containers/fields.js';
import { observeResources } from '../containers/observe.js';
import { countSeparators } from '../containers/shell.js';
import { parseYamlDocuments } from '../documents.js';
import type { Value } from '../value.js';
import { triggersOf, withInputs, withVariables } from './contexts.js';
import { jobResources, stepResources } from './jobs.js';
import { variablesOf } from './steps.js';

const ADVICE = 'fix it so that GitHub can run it';
const MAX_LENGTH = 2 * 1024 * 1024;
const MAX_COMMANDS = 50_000;
const MAX_JOBS = 1000;
const MAX_STEPS = 10_000;

/** Steps and commands are counted after parsing, since an alias repeats them. */
function parse(path: string, text: string): Value | undefined {
  const tooLarge = (limit: string): Unreadable =>
    new Unreadable(path, `it has more than ${limit}; exclude it`, 'file_too_large');
  if (text.length > MAX_LENGTH) throw tooLarge('2 MiB');
  const [document] = parseYamlDocuments({ path, text, advice: ADVICE });
  const jobs = [...entriesOf(document, 'jobs').map(([, job]) => job), field(document, 'runs')];
  const steps = jobs.flatMap((job) => itemsOf(job, 'steps'));
  if (jobs.length > MAX_JOBS || steps.length > MAX_STEPS)
    throw tooLarge(`${MAX_JOBS} jobs or ${MAX_STEPS} steps`);
  const commands = steps.reduce((count, step) => count + countSeparators(textOf(step, 'run') ?? ''), 0);
  if (commands > MAX_COMMANDS) throw tooLarge(`${MAX_COMMANDS} commands`);
  return document;
}

/** Workflows repeat each other's jobs and steps, and an id without a path needs the name to tell them apart. */
function namedAfter(workflow: Value, observation: Observation): Observation {
  const { identity } = observation;
  const portableKey = `${identity.keys[0]} in ${textOf(workflow, 'name')?.slice(0, 100) ?? 'a workflow'}`;
  return { ...observation, identity: { ...identity, portableKey } };
}

export async function readWorkflow(unit: string, tree: Tree): Promise<Analysis<Observation>> {
  const text = (await readText(tree, unit)) ?? '';
  const workflow = parse(unit, text);
  const jobs = new Map(entriesOf(workflow, 'jobs'));
  if (!workflow || jobs.size === 0) return { facts: [], gaps: [] };

  const triggers = triggersOf(workflow);
  const surroundings = withVariables(withInputs({ triggers, meanings: new Map() }, workflow), workflow);
  const { at } = field(workflow, 'jobs') ?? workflow;
  const facts = {
    env: variablesOf(workflow),
    isOnlyCalled: triggers.every((trigger) => trigger === 'workflow_call'),
    jobsWithoutPermissions: record(at, {
      count: [...jobs.values()].filter((job) => !field(job, 'permissions')).length,
    }),
    jobs: undefined,
  };
  const lines = text.split('\n');
  const resources: Resource[] = [
    { type: 'workflow', address: 'workflow', at: workflow.at, fields: record(workflow.at, facts, workflow) },
    ...[...jobs].flatMap(([name, job]) => jobResources(name, job, jobs, surroundings, lines)),
  ];
  const observations = await observeResources('workflows', resources, unit);
  return { facts: observations.map((each) => namedAfter(workflow, each)), gaps: [] };
}

/** A composite action: steps that run under whatever triggers its caller has. */
export async function readAction(unit: string, text: string): Promise<Analysis<Observation>> {
  const runs = field(parse(unit, text), 'runs');
  if (!runs) return { facts: [], gaps: [] };
  const surroundings = { triggers: [], meanings: new Map() };
  const resources = stepResources(runs, 'action', record(runs.at, {}), surroundings, text.split('\n'));
  return { facts: await observeResources('workflows', resources, unit), gaps: [] };
}
