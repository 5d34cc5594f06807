import { type Observation, SEVERITIES } from '../../core/observation.js';
import { distinctPlaces, placeKey } from './observe.js';

type Group = [Observation, ...Observation[]];

/** Of a finding's keys and resources, only so many are kept. */
const MAX_LISTED = 50;

/** The rule and the line. Blocks that share their head's line, as in minified JSON, stay apart. */
function causeOf({ ruleId, location, alsoAt: [head] = [], evidence: { block } }: Observation): string {
  const isOnHead = head !== undefined && placeKey(head) === placeKey(location);
  return [ruleId, placeKey(location), isOnHead && typeof block === 'string' ? block : ''].join('\0');
}

function grouped(observations: Observation[], keyOf: (observation: Observation) => string): Group[] {
  const groups = new Map<string, Group>();
  for (const observation of observations) {
    const key = keyOf(observation);
    const group = groups.get(key);
    if (group) group.push(observation);
    else groups.set(key, [observation]);
  }
  return [...groups.values()];
}

function resourcesOf({ evidence: { resources } }: Observation): string[] {
  return Array.isArray(resources) ? resources.filter((name) => typeof name === 'string') : [];
}

/** By name alone, so that moving blocks or renaming files does not change which key comes first. */
function byKeys(a: Observation, b: Observation): number {
  const [left, right] = [a.identity.keys.join('\0'), b.identity.keys.join('\0')];
  return left === right ? 0 : Number(left > right) || -1;
}

function merged(group: Group): Observation {
  if (group.length === 1) return group[0];
  const [first] = group.sort(byKeys);
  const keys = new Set(group.flatMap(({ identity }) => identity.keys));
  const resources = new Set(group.flatMap(resourcesOf));
  return {
    ...first,
    severity:
      SEVERITIES.find((severity) => group.some((each) => each.severity === severity)) ?? first.severity,
    identity: { ...first.identity, keys: [...keys].slice(0, MAX_LISTED) },
    paths: [...new Set(group.flatMap(({ paths }) => paths))],
    alsoAt: distinctPlaces(group.flatMap(({ alsoAt = [] }) => alsoAt)),
    evidence: { ...first.evidence, resources: [...resources].slice(0, MAX_LISTED) },
  };
}

/** Joins what no ignore comment could tell apart: the instances of one block under one module call. */
export function mergeInstances(observations: Observation[]): Observation[] {
  const keyOf = (each: Observation): string => [causeOf(each), ...(each.alsoAt ?? []).map(placeKey)].join();
  return grouped(observations, keyOf).map(merged);
}

/** A key that two findings of one file share would let them swap their histories. */
function withOwnKeys(observations: Observation[]): Observation[] {
  const uses = new Map<string, number>();
  for (const { identity } of observations)
    for (const key of identity.keys)
      uses.set(`${identity.anchor}\0${key}`, (uses.get(`${identity.anchor}\0${key}`) ?? 0) + 1);
  return observations.map((observation) => {
    const { anchor, keys } = observation.identity;
    const own = keys.filter((key) => uses.get(`${anchor}\0${key}`) === 1);
    return own.length === 0
      ? observation
      : { ...observation, identity: { ...observation.identity, keys: own } };
  });
}

/** One finding for each rule and line, whichever roots, module calls and overlays lead to it. */
export function judgeInfrastructure(observations: Observation[]): Observation[] {
  return withOwnKeys(grouped(observations, causeOf).map(merged));
}
