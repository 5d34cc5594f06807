import type { Cause } from '../../core/detect/evaluate.js';
import type { Observation, Place } from '../../core/observation.js';
import type { Value } from '../value.js';
import type { Check, Resource } from './check.js';

export interface Failure {
  check: Check;
  resource: Resource;
  cause: Cause<Value>;
  /** The list element that fails, where the check looks at each. */
  element: Value | undefined;
}

const MAX_NAME = 120;

export function placeKey({ path, line }: Place): string {
  return `${path}:${line}`;
}

export function distinctPlaces(places: Place[]): Place[] {
  return [...new Map(places.map(({ path, line }) => [placeKey({ path, line }), { path, line }])).values()];
}

function nameOf(element: Value | undefined): string {
  const name = element?.kind === 'mapping' ? element.entries.get('name') : undefined;
  return name?.kind === 'scalar' ? String(name.value ?? '').slice(0, MAX_NAME) : '';
}

/** Says how the field stands without quoting it: any text or number might be a secret. */
function stateOf({ node, isMissing }: Cause<Value>): string {
  if (isMissing || (node.kind === 'scalar' && node.value === null)) return 'not set';
  if (node.kind !== 'scalar') return 'set';
  if (node.isDefault) return 'left to its default';
  return typeof node.value === 'boolean' ? `set to ${node.value}` : 'set';
}

/** The companion block that a line most likely stands in: the last one to start above it. */
function partAround(place: Place, { at, partsAt = [] }: Resource): Place[] {
  const above = [at, ...partsAt].filter(({ path, line }) => path === place.path && line <= place.line);
  return above.sort((a, b) => b.line - a.line).slice(0, 1);
}

function observationOf(failure: Failure, suffix: string, paths: string[]): Observation {
  const { check, resource, cause, element } = failure;
  const { address, at, block = address } = resource;
  const location = { path: cause.node.at.path, line: cause.node.at.line };
  const heads = [at, ...partAround(location, resource), ...(element ? [element.at] : [])];
  const alsoAt = distinctPlaces([...heads, ...(resource.alsoAt ?? [])]);
  // A fault in the block's own file is the block's, whichever instances of it exist.
  const names = location.path === at.path ? [block, address] : [address];
  const elementName = nameOf(element);
  return {
    engine: 'iac',
    identity: { anchor: at.path, keys: [...new Set(names)].map((name) => `${check.id} ${name}${suffix}`) },
    paths: [...new Set([location.path, ...alsoAt.map(({ path }) => path), ...paths])],
    items: [],
    ruleId: check.id,
    findingClass: 'misconfig',
    severity: check.severity,
    title: check.title,
    location,
    alsoAt,
    cwe: check.cwe ? [check.cwe] : [],
    evidence: {
      resource_type: resource.type,
      block: `${block}${suffix}`,
      resources: [address],
      ...(elementName ? { element: elementName } : {}),
      field: cause.keys.join('.'),
      state: stateOf(cause),
    },
    remediation: check.remediation.trim(),
  };
}

/** The failures of one resource. The first of an observation's `alsoAt` is that resource's head. */
export function observe(failures: Failure[], paths: string[]): Observation[] {
  const counts = new Map<string, number>();
  return failures.map((failure) => {
    const name = nameOf(failure.element);
    const rank = (counts.get(`${failure.check.id} ${name}`) ?? 0) + 1;
    counts.set(`${failure.check.id} ${name}`, rank);
    const suffix = [name && ` ${name}`, rank > 1 ? ` #${rank}` : ''].join('');
    return observationOf(failure, suffix, paths);
  });
}
