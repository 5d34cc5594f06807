import type { Analysis, Analyzer } from '../../engines/core/analyzer.js';
import { indexPaths } from '../../engines/core/path-index.js';
import { type Tree, Unreadable } from '../../engines/core/tree.js';
import { Failure } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import type { UnitResult } from './inventory.js';
import type { Snapshot } from './snapshot.js';

export function failedUnit<Fact>(
  analyzer: Analyzer<Fact>,
  unit: string,
  problem: Unreadable,
): Analysis<Fact> {
  const { path, reason, code } = problem;
  return { facts: [], gaps: [{ engine: analyzer.engine, path, reason, code, holds: [{ path: unit }] }] };
}

/** Runs analyzers on a snapshot, recording all that each unit depends on, and checks such records later. */
export class UnitCache {
  readonly tree: Tree;
  readonly #listHashes = new Map<string, string>();

  constructor(private readonly snapshot: Snapshot) {
    this.tree = { list: indexPaths(snapshot.paths), read: (path) => snapshot.read(path) };
  }

  async isValid<Fact>(analyzer: Analyzer<Fact>, { basis }: UnitResult<Fact>): Promise<boolean> {
    if (basis?.digest !== analyzer.digest) return false;
    if (basis.lists.some(([glob, hash]) => this.#listHash(glob) !== hash)) return false;
    for (const [path, state] of basis.reads) {
      if ((await this.stateOf(path)) !== state) return false;
    }
    return true;
  }

  async analyze<Fact>(analyzer: Analyzer<Fact>, unit: string): Promise<UnitResult<Fact>> {
    const [paths, globs] = [new Set<string>(), new Set<string>()];
    /** Set when reading failed for a reason that is not the file's, even if the analyzer swallowed that. */
    let fault: Failure | undefined;
    let isRepeatable = true;
    const recording: Tree = {
      list: (glob) => {
        globs.add(glob);
        return this.tree.list(glob);
      },
      read: (path) => {
        paths.add(path);
        return this.tree.read(path).catch((error: unknown) => {
          if (error instanceof Failure) fault = error;
          // The system may allow next time what it refused now.
          if (error instanceof Unreadable && error.code === 'unreadable_file') isRepeatable = false;
          throw error;
        });
      },
    };

    const analysis = await analyzer.analyze(unit, recording).catch((error: unknown) => {
      if (error instanceof Unreadable) return failedUnit(analyzer, unit, error);
      isRepeatable = false;
      // The error's message is left out, because it may quote the file.
      const reason = `scanfarm's ${analyzer.id} reader failed on it (${error instanceof Error ? error.name : 'Error'})`;
      return failedUnit(analyzer, unit, new Unreadable(unit, reason, 'analysis_failed'));
    });
    if (fault) throw fault;
    const result = { analyzer: analyzer.id, unit, ...analysis };
    if (!isRepeatable) return result;

    const reads: [string, string | null][] = [];
    for (const path of paths) reads.push([path, await this.stateOf(path)]);
    const lists = [...globs].map((glob): [string, string] => [glob, this.#listHash(glob)]);
    return { ...result, basis: { digest: analyzer.digest, reads, lists } };
  }

  /** The blob id; null for a missing file; or why the file cannot be read. */
  async stateOf(path: string): Promise<string | null> {
    try {
      return (await this.snapshot.blobId(path)) ?? null;
    } catch (error) {
      if (error instanceof Unreadable) return `!${error.code}`;
      throw error;
    }
  }

  #listHash(glob: string): string {
    const hash = this.#listHashes.get(glob) ?? hashOf(this.tree.list(glob)).slice(0, 24);
    this.#listHashes.set(glob, hash);
    return hash;
  }
}
