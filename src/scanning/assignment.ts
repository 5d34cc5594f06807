import type { Engine, Gap } from '../../engines/core/gap.js';
import type { Workload } from './analysts/dispatch.js';
import type { Delivery, Order } from './analysts/messages.js';
import { engineOf, type Family } from './families.js';
import type { FileLedger } from './file-ledger.js';
import { failedUnit, type Output, type UnitResult } from './inventory.js';

/** An analyzer, and all its units in this snapshot. */
export interface Plan extends Pick<Output<unknown>, 'analyzer' | 'digest' | 'item'> {
  units: string[];
}

/** What the analyzer said last time; `paths` are that scan's. */
export interface Earlier<Fact> {
  output: Output<Fact>;
  paths: string[];
}

function isQuiet({ facts, gaps, reads, lists, isFleeting }: UnitResult<unknown>): boolean {
  return facts.length === 0 && gaps.length === 0 && !reads && !lists && !isFleeting;
}

/** One analyzer's part of a scan: the earlier results that still hold, and as a workload, the other units. */
export class Assignment<Fact> implements Workload {
  readonly lane: Engine;
  readonly units: string[];
  readonly #quiet: number[] = [];
  readonly #results: UnitResult<Fact>[] = [];

  constructor(
    private readonly family: Family,
    readonly plan: Plan,
    private readonly ledger: FileLedger,
    earlier: Earlier<Fact> | undefined,
  ) {
    this.lane = engineOf(family);
    const usable = earlier?.output.digest === plan.digest ? earlier : undefined;
    const wasQuiet = new Set(usable?.output.quiet.map((position) => usable.paths[position]));
    const before = new Map(usable?.output.results.map((result) => [result.unit, result]));
    this.units = [];
    for (const unit of plan.units) {
      const position = wasQuiet.has(unit) && !ledger.hasChanged(unit) ? ledger.positionOf(unit) : undefined;
      const result = before.get(unit);
      if (position !== undefined) this.#quiet.push(position);
      else if (result && ledger.stillHolds(result)) this.#results.push(result);
      else this.units.push(unit);
    }
  }

  orderFor(units: string[]): Order {
    return { type: 'units', family: this.family, analyzer: this.plan.analyzer, units };
  }

  accept({ json, files }: Delivery): void {
    this.ledger.note(files);
    const results: UnitResult<Fact>[] = JSON.parse(json);
    for (const result of results) {
      const position = isQuiet(result) ? this.ledger.positionOf(result.unit) : undefined;
      if (position === undefined) this.#results.push(result);
      else this.#quiet.push(position);
    }
  }

  giveUp(unit: string, problem: Pick<Gap, 'code' | 'reason'>): void {
    this.#results.push({
      ...failedUnit<Fact>(this.lane, unit, { path: unit, ...problem }),
      isFleeting: true,
    });
  }

  /** The same whichever process did which unit. */
  output(): Output<Fact> {
    return {
      analyzer: this.plan.analyzer,
      digest: this.plan.digest,
      item: this.plan.item,
      quiet: this.#quiet.sort((a, b) => a - b),
      results: this.#results.sort((a, b) => (a.unit < b.unit ? -1 : 1)),
    };
  }
}
