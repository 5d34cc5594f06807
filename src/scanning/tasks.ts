import type { Engine } from '../../engines/core/gap.js';
import type { SbomSubject } from '../../engines/dependencies/sbom.js';
import type { Feed } from '../feeds/index.js';
import type { Judgement } from './judge.js';
import type { SnapshotSource } from './snapshot.js';
import type { InventoryOptions, InventoryStats } from './take-inventory.js';

/** The messages between the pool and an analysis process. */

export interface InventoryTask {
  source: SnapshotSource;
  engines: Engine[];
  previous: Uint8Array | undefined;
}

export interface InventoryOutcome {
  packed: Uint8Array;
  feeds: Feed[];
  stats: InventoryStats;
  /** Files that the previous scan read and that are gone, with where an identical one has appeared. */
  vanished: Map<string, string | undefined>;
}

export interface JudgeTask {
  packed: Uint8Array;
  mirrorFolder: string;
  now: Date;
  maxAgeMs: number;
  /** Asks for a bill of materials. */
  sbom?: SbomSubject;
}

export interface JudgeOutcome extends Judgement {
  hasManifests: boolean;
  /** `digest` leaves out the time, so it is the same for the same content. */
  sbom?: { json: string; digest: string };
}

export type Request =
  | ({ type: 'inventory' } & InventoryTask & Pick<InventoryOptions, 'abandoned'>)
  | ({ type: 'judge' } & JudgeTask);

export type Reply =
  | { type: 'unit'; key: string; done: number; total: number }
  | { type: 'units done' }
  | { type: 'inventory'; outcome: InventoryOutcome }
  | { type: 'judge'; outcome: JudgeOutcome }
  | { type: 'failure'; code: string; message: string; passing: boolean }
  | { type: 'bug'; stack: string };
