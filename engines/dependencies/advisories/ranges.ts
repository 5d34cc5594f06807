import type { VersionOrder } from '../ecosystem.js';
import { compareSemver } from '../version-orders.js';
import type { AffectedPackage, RangeEvent } from './osv.js';

function isBeginning({ kind, version }: RangeEvent): boolean {
  return kind === 'introduced' && version === '0';
}

/** OSV's evaluation: walk the events in version order. Ties keep the record's order. */
function isInRange(events: RangeEvent[], version: string, order: VersionOrder): boolean {
  const limits = events.filter(({ kind }) => kind === 'limit');
  const isBelowLimit = limits.some(
    (limit) => limit.version.includes('*') || order(version, limit.version) < 0,
  );
  if (limits.length > 0 && !isBelowLimit) return false;

  let affected = events.some(isBeginning);
  const steps = events.filter((event) => !isBeginning(event)).sort((a, b) => order(a.version, b.version));
  for (const step of steps) {
    const position = order(version, step.version);
    if (position < 0) break;
    if (step.kind === 'introduced') affected = true;
    if (step.kind === 'fixed' || (step.kind === 'last_affected' && position > 0)) affected = false;
  }
  return affected;
}

export function isAffected(entries: AffectedPackage[], version: string, order: VersionOrder): boolean {
  return entries.some(
    ({ ranges, versions }) =>
      ranges.some(({ semver, events }) => isInRange(events, version, semver ? compareSemver : order)) ||
      versions.some((listed) => order(listed, version) === 0),
  );
}

/**
 * The nearest release above `version` that the advisories name as a fix and none of them lists as affected,
 * which is the fix on the installed release line wherever that line has one.
 * `advisories` holds, for each record of an alias group, its entries for the package.
 */
export function nearestFix(
  advisories: AffectedPackage[][],
  version: string,
  order: VersionOrder,
): string | undefined {
  const candidates = advisories
    .flat()
    .flatMap(({ ranges }) => ranges.flatMap(({ events }) => events))
    .filter((event) => event.kind === 'fixed' && order(event.version, version) > 0)
    .map((event) => event.version)
    .sort(order);
  // A record that knows of no fix does not veto the one that its alias names.
  const informed = advisories.filter((entries) => candidates.some((fix) => !isAffected(entries, fix, order)));
  if (informed.length === 0) return undefined;
  return candidates.find((fix) => informed.every((entries) => !isAffected(entries, fix, order)));
}
