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
    const shown = included.filter((each) => !placesOf(each).some((at) => this.isIgnored(namesOf(each), at)));
    const merged = merge(shown);
    if (shown.length < included.length) this.count(engine, merge(included).length - merged.length);
    return merged;
  }

  gaps(gaps: Gap[]): Gap[] {
    return gaps.filter(
      ({ path, code }) => path === '' || code === 'invalid_config' || !this.isExcluded(path),
    );
  }
}
