import type { Ignore } from '../../engines/core/ignores.js';
import { indexPaths } from '../../engines/core/path-index.js';
import type { Tree } from '../../engines/core/tree.js';
import { hashOf } from '../platform/hash.js';
import type { FileReport } from './analysts/messages.js';
import type { Inventory, UnitResult } from './inventory.js';
import { contentOf, type FileState, type Snapshot } from './snapshot.js';

/** No file has this state, so whatever read the file is done again next time. */
const UNSTEADY: FileState = '!changed_during_scan';

/** What is known of a snapshot's files: which differ from the previous scan's, and what analysts have read. */
export class FileLedger {
  readonly list: Tree['list'];
  /** True when no file has come or gone. */
  readonly hasSamePaths: boolean;
  readonly #paths: string[];
  readonly #positions: Map<string, number>;
  readonly #states: FileState[];
  /** Files that have come, gone or changed. */
  readonly #changed = new Set<string>();
  readonly #ignores: Map<string, Ignore[]>;
  readonly #earlierLists: Map<string, string>;
  readonly #lists = new Map<string, string>();

  constructor(snapshot: Snapshot, previous: Inventory | undefined) {
    const { paths } = snapshot.listing;
    this.#paths = paths;
    this.list = indexPaths(paths);
    this.#positions = new Map();
    paths.forEach((path, position) => this.#positions.set(path, position));
    this.#states = paths.map(() => '');
    const isNew = paths.map(() => true);
    previous?.paths.forEach((path, earlier) => {
      const position = this.#positions.get(path);
      if (position === undefined) return void this.#changed.add(path);
      isNew[position] = false;
      const before = previous.states[earlier];
      const state = before && snapshot.stateOf(path, before);
      if (state === before || contentOf(state ?? '') === contentOf(before ?? ''))
        this.#states[position] = state ?? '';
      else this.#changed.add(path);
    });
    if (previous) for (const path of paths.filter((_, position) => isNew[position])) this.#changed.add(path);
    this.hasSamePaths = previous?.paths.length === paths.length && !isNew.includes(true);
    this.#ignores = new Map(previous?.ignores.filter(([path]) => !this.#changed.has(path)));
    this.#earlierLists = new Map(previous?.lists);
  }

  positionOf(path: string): number | undefined {
    return this.#positions.get(path);
  }

  hasChanged(path: string): boolean {
    return this.#changed.has(path);
  }

  /** True if all that an earlier result depends on is as it was. */
  stillHolds({ unit, reads = [], lists = [], isFleeting }: UnitResult<unknown>): boolean {
    if (isFleeting || this.hasChanged(unit) || reads.some((path) => this.hasChanged(path))) return false;
    return lists.every((glob) => this.#listHash(glob) === this.#earlierLists.get(glob));
  }

  note(reports: FileReport[]): void {
    for (const [path, state, ignores] of reports) {
      const position = this.#positions.get(path);
      if (position === undefined) continue;
      const known = this.#states[position];
      this.#states[position] = known && contentOf(known) !== contentOf(state) ? UNSTEADY : state;
      if (ignores.length > 0) this.#ignores.set(path, ignores);
    }
  }

  /** The ledger as an inventory with these results keeps it. */
  record(results: UnitResult<unknown>[]): Pick<Inventory, 'paths' | 'states' | 'ignores' | 'lists'> {
    const globs = new Set(results.flatMap(({ lists = [] }) => lists));
    return {
      paths: this.#paths,
      states: this.#states,
      ignores: [...this.#ignores].sort(([a], [b]) => (a < b ? -1 : 1)),
      lists: [...globs].sort().map((glob) => [glob, this.#listHash(glob)]),
    };
  }

  #listHash(glob: string): string {
    const known = this.#lists.get(glob) ?? (this.hasSamePaths ? this.#earlierLists.get(glob) : undefined);
    const hash = known ?? hashOf(this.list(glob)).slice(0, 24);
    this.#lists.set(glob, hash);
    return hash;
  }
}
