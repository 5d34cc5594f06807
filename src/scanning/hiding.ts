import type { Engine, Gap } from '../../engines/core/gap.js';
import { type Ignore, rulesIgnoredOn } from '../../engines/core/ignores.js';
import type { Observation, Place } from '../../engines/core/observation.js';
import { exclusionOf } from './exclusions.js';
import type { Inventory } from './inventory.js';

/** What ignore comments and excludes kept out of a report. */
export interface Hidden {
  ignored_findings: number;
  excluded_files: number;
}

/** A comment may name a vulnerability by any of its ids, or by its package. */
function namesOf({ ruleId, vulns = [] }: Observation): string[] {
  return [ruleId, ...vulns.flatMap((vuln) => [vuln.id, ...vuln.aliases, vuln.package])];
}

function handlesOf({ identity: { anchor, keys } }: Observation): string[] {
  return keys.map((key) => `${anchor}\0${key}`);
}

function placesOf({ location, alsoAt = [], vulns = [] }: Observation): Place[] {
  return [location, ...alsoAt, ...vulns.map(({ line }) => ({ path: location.path, line }))];
}

/** Applies an inventory's ignore comments and excludes, and counts what they hide. */
export class Hiding {
  readonly isExcluded: (path: string) => boolean;
  readonly #ignores: Map<string, Ignore[]>;
  readonly #ignored = new Map<Engine, number>();

  constructor(private readonly inventory: Inventory) {
    this.isExcluded = exclusionOf(inventory.excludes);
    this.#ignores = new Map(inventory.ignores);
  }

  get hidden(): Hidden {
    return {
      ignored_findings: [...this.#ignored.values()].reduce((total, count) => total + count, 0),
      excluded_files: this.inventory.paths.filter(this.isExcluded).length,
    };
  }

  isIgnored(names: string[], { path, line }: Place): boolean {
    const rules = rulesIgnoredOn(this.#ignores.get(path) ?? [], line);
    return rules.length > 0 && names.some((name) => rules.includes(name.toLowerCase()));
  }

  count(engine: Engine, ignored: number): void {
    this.#ignored.set(engine, Math.max(0, ignored));
  }

  /** `merge` joins what several units saw. It comes last, so that a comment hides only the uses that it marks. */
  findings(
    engine: Engine,
    seen: Observation[],
    merge: (seen: Observation[]) => Observation[] = (each) => each,
  ): Observation[] {
    const included = seen.filter(({ location }) => !this.isExcluded(location.path));
    const all = merge(included);
    if (this.#ignores.size === 0) return all;
    // Where several rules made one finding, a comment that names the reported rule hides them all.
    const reported = new Map(all.flatMap((each) => handlesOf(each).map((handle) => [handle, each.ruleId])));
    const shown = included.filter((each) => {
      const names = [...namesOf(each), ...handlesOf(each).flatMap((handle) => reported.get(handle) ?? [])];
      return !placesOf(each).some((place) => this.isIgnored(names, place));
    });
    const findings = merge(shown);
    this.count(engine, all.length - findings.length);
    return findings;
  }

  gaps(gaps: Gap[]): Gap[] {
    return gaps.filter(
      ({ path, code }) => path === '' || code === 'invalid_config' || !this.isExcluded(path),
    );
  }
}
