import { type Cause, evaluate, type Reading } from '../../core/detect/evaluate.js';
import type { Observation } from '../../core/observation.js';
import { loadRules } from '../../core/shipped/rules.js';
import type { Value } from '../value.js';
import type { Check, Resource } from './check.js';
import { mergeInstances } from './merge.js';
import { type Failure, observe } from './observe.js';

const patterns = new Map<string, RegExp>();
const checksByFolder = new Map<string, Promise<Map<string, Check[]>>>();

const READING: Reading<Value> = {
  view: (value) => value,
  compile(source, isCaseSensitive) {
    const flags = isCaseSensitive ? '' : 'i';
    const pattern = patterns.get(`${flags}/${source}`) ?? new RegExp(source, flags);
    patterns.set(`${flags}/${source}`, pattern);
    return pattern;
  },
};

/** A check also supersedes whatever those that it names do. */
function withAllSuperseded(check: Check, byId: Map<string, Check>): Check {
  const ids = new Set(check.supersedes);
  for (const id of ids) for (const further of byId.get(id)?.supersedes ?? []) ids.add(further);
  ids.delete(check.id);
  return { ...check, supersedes: [...ids] };
}

async function loadChecks(folder: string): Promise<Map<string, Check[]>> {
  const rules = await loadRules<Check>(`iac/rules/${folder}`);
  const byId = new Map(rules.map((check) => [check.id, check]));
  const byType = new Map<string, Check[]>();
  for (const check of rules.map((rule) => withAllSuperseded(rule, byId)))
    for (const type of [check.resource_type].flat()) byType.set(type, [...(byType.get(type) ?? []), check]);
  return byType;
}

function failuresOf(check: Check, resource: Resource): Failure[] {
  const { holds, causes } = evaluate<Value>(check.detect, resource.fields, READING);
  if (!holds) return [];
  const byElement = new Map<Value | undefined, Cause<Value>>();
  for (const cause of causes) {
    const element = check.once ? undefined : cause.element?.node;
    const chosen = byElement.get(element);
    if (!chosen || (isUnwritten(chosen) && !isUnwritten(cause))) byElement.set(element, cause);
  }
  return [...byElement].map(([element, cause]) => ({ check, resource, cause, element }));
}

/** A line that says the wrong thing is a better place to edit than one that says nothing. */
function isUnwritten({ node, isMissing }: Cause<Value>): boolean {
  return isMissing || (node.kind === 'scalar' && node.isDefault === true);
}

function withoutSuperseded(failures: Failure[]): Failure[] {
  const silenced = new Map<string, Set<Value | undefined>>();
  for (const { check, element } of failures)
    for (const id of check.supersedes ?? []) silenced.set(id, (silenced.get(id) ?? new Set()).add(element));
  return failures.filter(({ check, element }) => {
    const elements = silenced.get(check.id);
    return !elements || (element !== undefined && !elements.has(element) && !elements.has(undefined));
  });
}

/**
 * Runs the checks of one folder of engines/iac/rules, which are loaded when first needed.
 * `paths` are the files, besides those that a finding points at, whose gaps must keep it open.
 */
export async function checkResources(
  folder: string,
  resources: Resource[],
  paths: string[] = [],
): Promise<Observation[]> {
  if (resources.length === 0) return [];
  const loading = checksByFolder.get(folder) ?? loadChecks(folder);
  checksByFolder.set(folder, loading);
  const checks = await loading;
  const observations = resources.flatMap((resource) => {
    const failures = (checks.get(resource.type) ?? []).flatMap((check) => failuresOf(check, resource));
    return observe(withoutSuperseded(failures), paths);
  });
  return mergeInstances(observations);
}
