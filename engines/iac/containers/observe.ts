import type { Gap } from '../../core/gap.js';
import type { Observation } from '../../core/observation.js';
import { Unreadable } from '../../core/tree.js';
import type { Resource } from '../checks/check.js';
import { checkResources } from '../checks/run.js';
import { purposeOf, severityFor } from './purpose.js';

/** A file may define one name twice, and each needs an identity. */
function withOwnAddresses(resources: Resource[]): Resource[] {
  const counts = new Map<string, number>();
  return resources.map((resource) => {
    const { type, address, block = address, at } = resource;
    const key = [type, at.path, address].join('\0');
    const rank = (counts.get(key) ?? 0) + 1;
    counts.set(key, rank);
    return rank === 1
      ? resource
      : { ...resource, address: `${address} #${rank}`, block: `${block} #${rank}` };
  });
}

/** Runs a folder of checks. A finding belongs to the file to edit: two overlays may fail in the same way. */
export async function observeResources(
  folder: string,
  resources: Resource[],
  unit: string,
): Promise<Observation[]> {
  const observations = await checkResources(folder, withOwnAddresses(resources), [unit]);
  return observations.map((observation) => {
    const { path } = observation.location;
    const { anchor, keys } = observation.identity;
    const evidence = anchor === path ? observation.evidence : { ...observation.evidence, defined_in: anchor };
    const anchored = { ...observation, evidence, identity: { anchor: path, keys } };
    const purpose = purposeOf(folder, path, unit);
    if (!purpose) return anchored;
    const severity = severityFor(purpose, observation.severity);
    return { ...anchored, severity, evidence: { ...evidence, purpose } };
  });
}

/** A part of a unit that could not be read, while the rest was. Any other error is thrown again. */
export function gapIn(unit: string, problem: unknown): Gap {
  if (!(problem instanceof Unreadable)) throw problem;
  const { path, reason, code } = problem;
  return { engine: 'iac', path, reason, code, holds: [{ path: unit }] };
}
