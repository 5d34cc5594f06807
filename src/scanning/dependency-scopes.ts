import type { Gap } from '../../engines/core/gap.js';
import type { Observation } from '../../engines/core/observation.js';
import { folderOf, inFolder } from '../../engines/core/paths.js';
import type { Package } from '../../engines/dependencies/packages.js';
import type { Output, UnitResult } from './inventory.js';

export type DependencyUnit = UnitResult<Package> & Pick<Output<Package>, 'analyzer' | 'item'>;

/** Every unit, the quiet ones too: a lockfile with no packages still speaks for itself. */
export function dependencyUnits(outputs: Output<Package>[], paths: string[]): DependencyUnit[] {
  return outputs.flatMap(({ analyzer, item, quiet, results }) => [
    ...results.map((result) => ({ ...result, analyzer, item })),
    ...quiet.map((position) => ({ analyzer, unit: paths[position] ?? '', facts: [], gaps: [] })),
  ]);
}

/** A package in an included file is also out of sight when the file that includes it cannot be read. */
export function withIncluders(seen: Observation[], dependencies: DependencyUnit[]): Observation[] {
  const includers = new Map<string, Set<string>>();
  for (const { unit, facts } of dependencies) {
    for (const { path } of facts) includers.set(path, (includers.get(path) ?? new Set([path])).add(unit));
  }
  return seen.map((each) => ({ ...each, paths: [...(includers.get(each.location.path) ?? each.paths)] }));
}

/**
 * The gaps of the dependency units. Manifests stay silent when a lockfile covers them, and one lockfile can
 * replace another. So a unit that could not be read also holds its ecosystem in its folder and below, except
 * in the files that spoke for themselves.
 */
export function dependencyGaps(dependencies: DependencyUnit[]): Gap[] {
  return dependencies.flatMap(({ analyzer, item, unit, facts, gaps }) => {
    if (facts.length > 0 || gaps.length === 0) return gaps;
    const path = folderOf(unit);
    if (!item) return gaps;
    const except = dependencies
      .filter((other) => other.unit.startsWith(inFolder(path, '')))
      .filter((other) => other.facts.length > 0 || other.analyzer === analyzer)
      .flatMap((other) => [...new Set([other.unit, ...other.facts.map((fact) => fact.path)])]);
    return gaps.map((gap) => ({ ...gap, holds: [...gap.holds, { path, item, except }] }));
  });
}
