import type { Resource } from '../checks/check.js';
import { isLiteral } from '../containers/credentials.js';
import {
  entriesOf,
  field,
  itemsOf,
  oneOrMore,
  record,
  scalar,
  textOf,
  textsOf,
} from '../containers/fields.js';
import { imageFacts } from '../containers/image.js';
import type { Value } from '../value.js';
import { originsIn, type Surroundings, variablesReadBy, withVariables } from './contexts.js';
import { actionOf, conditionFacts, pullRequestCheckout, stepFacts, usesFacts, variablesOf } from './steps.js';

/** Commands that run what the working folder holds: its scripts, its build files or its dependencies' hooks. */
// An image's build is not among them, since its steps get nothing of the job's.
const RUNS_PROJECT =
  /(?:^|[\s;&|(])(?:\.\/[\w./-]+|(?:npm|npx|yarn|pnpm|bun|make|just|mvn|gradle|ant|sbt|cargo|pip3?|poetry|uv|tox|nox|pytest|python3?|node|ruby|bundle|rake|composer|dotnet|terraform|bash|sh|source|cmake|bazel|pre-commit|go (?:run|test|generate)|docker (?:run|compose))(?=\s|$))/m;
const BUILDING_ACTION =
  /^(?:gradle\/|goreleaser\/|pre-commit\/|cypress-io\/|bahmutov\/npm-install|borales\/)/;
const DOWNLOADS_ARTIFACT = /download-artifact|downloadArtifact|\bgh run download\b/;
/** A condition that leaves out forks, or that waits for a maintainer. */
const GATE =
  /author_association|\.labels?\b|\.merged\b|head\.repo\.(?:full_name\s*==|fork\s*(?:==\s*false|!=\s*true))|==\s*github\.event\.\w+\.head[._]repo|!\s*github\.event\.pull_request\.head\.repo\.fork|head_repository\.[\w.]+\s*==|workflow_run\.event\s*(?:==\s*'(?:push|schedule|release|workflow_dispatch)'|!=\s*'pull_request')|user\.login\s*==|\bneeds\.[\w-]+\.outputs\./;

function runsProject(step: Value): boolean {
  const isLocalAction = textOf(step, 'uses')?.startsWith('./') === true;
  return (
    isLocalAction ||
    BUILDING_ACTION.test(actionOf(step) ?? '') ||
    RUNS_PROJECT.test(textOf(step, 'run') ?? '')
  );
}

function isGated(owner: Value): boolean {
  return field(owner, 'environment') !== undefined || GATE.test(textOf(owner, 'if') ?? '');
}

/** A step's own name may hold anything, so it is cut short. One without is known by what it uses. */
function nameOfStep(step: Value): string {
  return (textOf(step, 'id') ?? textOf(step, 'name') ?? actionOf(step) ?? 'run').slice(0, 100);
}

/** What later steps get from this one: the outputs of an action, or what a script copies to an output. */
function outputsOf(step: Value, surroundings: Surroundings): [string, string[]][] {
  const id = textOf(step, 'id')?.toLowerCase();
  const action = actionOf(step);
  if (id === undefined) return [];
  if (action) return [[`steps.${id}`, [`outputs of ${action}`]]];
  const writes = (textOf(step, 'run') ?? '').split('\n').filter((line) => line.includes('GITHUB_OUTPUT'));
  return writes.flatMap((line): [string, string[]][] => {
    const [, name, value = ''] = /\becho\s+["']?([\w-]+)=(.*)/.exec(line.slice(0, 2000)) ?? [];
    // What went through a command may have been cleaned.
    if (name === undefined || /\$\(|`/.test(value)) return [];
    const origins = variablesReadBy(value).flatMap((variable) => surroundings.meanings.get(variable) ?? []);
    return origins.length > 0 ? [[`steps.${id}.outputs.${name.toLowerCase()}`, origins]] : [];
  });
}

/** A `workflow.step` for each step. `shared` are the facts of their job, and `head` is that job. */
export function stepResources(
  head: Value,
  address: string,
  shared: Value,
  outer: Surroundings,
  lines: string[],
): Resource[] {
  const steps = itemsOf(head, 'steps');
  const meanings = new Map(outer.meanings);
  const lastRunner = steps.findLastIndex(runsProject);
  const earlier = { hasStoredToken: false, followsCheckout: false, followsDownload: false };
  return steps.map((step, index) => {
    const surroundings = withVariables({ ...outer, meanings }, step);
    const checkout = pullRequestCheckout(step, surroundings, lines);
    const facts = {
      job: shared,
      pullRequestCheckout:
        checkout && record(checkout, { isRun: lastRunner >= index, isGated: isGated(step) }),
      ...earlier,
    };
    const fields = record(step.at, facts, stepFacts(step, surroundings, lines));
    const isCheckout = actionOf(step) === 'actions/checkout';
    earlier.followsCheckout ||= isCheckout;
    earlier.hasStoredToken ||= isCheckout && textOf(step, 'with', 'persist-credentials') !== 'false';
    earlier.followsDownload ||= DOWNLOADS_ARTIFACT.test(
      [actionOf(step), textOf(step, 'run'), textOf(step, 'with', 'script')].join(' '),
    );
    for (const [context, origins] of outputsOf(step, surroundings)) meanings.set(context, origins);
    return {
      type: 'workflow.step',
      address: `${address} step ${nameOfStep(step)}`,
      at: step.at,
      alsoAt: [head.at],
      fields,
    };
  });
}

/** The labels that a job asks for, with those that its matrix lists. */
function runnersOf(job: Value, surroundings: Surroundings): Value[] {
  const matrix = field(job, 'strategy', 'matrix');
  const labels = [...oneOrMore(job, 'runs-on'), ...oneOrMore(job, 'runs-on', 'labels')];
  return labels.flatMap((label) => {
    const keys = originsIn(textOf(label), surroundings).flatMap(
      (context) => /^matrix\.(.*)/.exec(context)?.[1] ?? [],
    );
    const lists = keys.flatMap((key) =>
      [matrix, ...itemsOf(matrix, 'include')].flatMap((each) => oneOrMore(each, key)),
    );
    return [label, ...lists.flatMap((each) => oneOrMore(each))];
  });
}

function containersOf(job: Value): Value[] {
  const own = oneOrMore(job, 'container').map((container): [string, Value] => ['container', container]);
  return [...own, ...entriesOf(job, 'services')].map(([name, container]) => {
    const password = field(container, 'credentials', 'password');
    return record(container.at, {
      name,
      image: imageFacts(field(container, 'image') ?? container),
      hasLiteralPassword: password && scalar(isLiteral(textOf(password) ?? ''), password.at),
    });
  });
}

/** True when the job, or one that it waits for, is gated. */
function isBehindGate(job: Value, jobs: Map<string, Value>): boolean {
  const chain = new Set([job]);
  for (const each of chain) for (const name of textsOf(each, 'needs')) chain.add(jobs.get(name) ?? job);
  return [...chain].some(isGated);
}

export function jobResources(
  name: string,
  job: Value,
  jobs: Map<string, Value>,
  outer: Surroundings,
  lines: string[],
): Resource[] {
  const address = `job ${name.slice(0, 100)}`;
  const surroundings = withVariables(outer, job);
  const triggers = outer.triggers.map((trigger) => scalar(trigger, job.at));
  const shared = record(job.at, { triggers, isGated: isBehindGate(job, jobs) });
  const facts = {
    job: shared,
    uses: usesFacts(job),
    if: conditionFacts(job),
    env: variablesOf(job),
    runners: runnersOf(job, surroundings),
    containers: containersOf(job),
    steps: undefined,
  };
  const resource = { type: 'workflow.job', address, at: job.at, fields: record(job.at, facts, job) };
  return [resource, ...stepResources(job, address, shared, surroundings, lines)];
}
