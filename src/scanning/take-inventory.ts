import type { Analyzer } from '../../engines/core/analyzer.js';
import type { Engine, Gap } from '../../engines/core/gap.js';
import { Unreadable } from '../../engines/core/tree.js';
import { analyzerFor } from '../../engines/dependencies/analyzer.js';
import { READERS } from '../../engines/dependencies/readers.js';
import { unsupportedFormats } from '../../engines/dependencies/unsupported.js';
import { EOL_ANALYZERS } from '../../engines/eol/index.js';
import { AVAILABLE_ENGINES } from './engines.js';
import type { Inventory, UnitResult } from './inventory.js';
import type { Snapshot } from './snapshot.js';
import { failedUnit, UnitCache } from './unit-cache.js';

const DEPENDENCY_ANALYZERS = [...READERS.map(analyzerFor), unsupportedFormats];

export interface InventoryOptions {
  engines: Engine[];
  previous: Inventory | undefined;
  /** Units that ended an earlier try by hanging or crashing, by `unitKey`. */
  abandoned: Record<string, { code: string; reason: string }>;
  /** Called before each unit that is not in the cache. */
  starting: (key: string, done: number, total: number) => Promise<void>;
}

export interface InventoryStats {
  files: number;
  units: number;
  /** Units that the cache did not answer. */
  analyzed: number;
}

function unitKey(engine: Engine, analyzer: string, unit: string): string {
  return `${engine} ${analyzer} ${unit}`;
}

function snapshotGaps(snapshot: Snapshot, engine: Engine): Gap[] {
  if (!AVAILABLE_ENGINES.includes(engine)) {
    return [
      {
        engine,
        path: '',
        code: `${engine}_unavailable`,
        reason: `this release has no ${engine} engine`,
        holds: [{}],
      },
    ];
  }
  return snapshot.unlisted.map(({ path, code, reason }) => ({
    engine,
    path,
    code,
    reason,
    holds: [{ path }],
  }));
}

/** Analyses what has changed since `previous`, and takes the rest from it. */
export async function takeInventory(
  snapshot: Snapshot,
  { engines, previous, abandoned, starting }: InventoryOptions,
): Promise<{ inventory: Inventory; stats: InventoryStats }> {
  const cache = new UnitCache(snapshot);
  const plan = <Fact>(analyzers: Analyzer<Fact>[]): [Analyzer<Fact>, string][] =>
    analyzers
      .filter(({ engine }) => engines.includes(engine))
      .flatMap((analyzer) =>
        analyzer.units(cache.tree).map((unit): [Analyzer<Fact>, string] => [analyzer, unit]),
      );
  const plans = { dependencies: plan(DEPENDENCY_ANALYZERS), eol: plan(EOL_ANALYZERS) };
  const stats = {
    files: snapshot.paths.length,
    units: plans.dependencies.length + plans.eol.length,
    analyzed: 0,
  };
  let done = 0;

  async function resultFor<Fact>(
    analyzer: Analyzer<Fact>,
    unit: string,
    earlier?: UnitResult<Fact>,
  ): Promise<UnitResult<Fact>> {
    if (earlier && (await cache.isValid(analyzer, earlier))) return earlier;
    const key = unitKey(analyzer.engine, analyzer.id, unit);
    const trouble = abandoned[key];
    stats.analyzed += 1;
    if (trouble) {
      return {
        analyzer: analyzer.id,
        unit,
        ...failedUnit(analyzer, unit, new Unreadable(unit, trouble.reason, trouble.code)),
      };
    }
    await starting(key, done, stats.units);
    return cache.analyze(analyzer, unit);
  }

  async function run<Fact>(
    units: [Analyzer<Fact>, string][],
    before: UnitResult<Fact>[] = [],
  ): Promise<UnitResult<Fact>[]> {
    const earlier = new Map(before.map((result) => [`${result.analyzer} ${result.unit}`, result]));
    const results: UnitResult<Fact>[] = [];
    for (const [analyzer, unit] of units) {
      results.push(await resultFor(analyzer, unit, earlier.get(`${analyzer.id} ${unit}`)));
      done += 1;
    }
    return results;
  }

  const inventory: Inventory = {
    format: 1,
    engines,
    gaps: engines.flatMap((engine) => snapshotGaps(snapshot, engine)),
    dependencies: await run(plans.dependencies, previous?.dependencies),
    eol: await run(plans.eol, previous?.eol),
  };
  return { inventory, stats };
}
