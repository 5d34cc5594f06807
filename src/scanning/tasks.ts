import type { Feed } from '../feeds/index.js';
import type { Progress } from '../platform/jobs/kind.js';
import type { CrewLimits } from './analysts/crew.js';
import type { JudgeOutcome, Review, Survey } from './steps.js';
import type { InventoryStats } from './take-inventory.js';

/** The messages between the pool and an analysis process. */

export interface InventoryTask extends Survey {
  previous: Uint8Array | undefined;
}

export interface InventoryOutcome {
  packed: Uint8Array;
  feeds: Feed[];
  stats: InventoryStats;
  /** Files that the previous scan read and that are gone, with where an identical one has appeared. */
  vanished: Map<string, string | undefined>;
}

export interface JudgeTask extends Review {
  packed: Uint8Array;
}

export type Request =
  | { type: 'inventory'; task: InventoryTask; limits: CrewLimits }
  | { type: 'judge'; task: JudgeTask }
  | { type: 'check rules'; text: string };

export type Reply =
  | { type: 'progress'; progress: Progress }
  | { type: 'inventory'; outcome: InventoryOutcome }
  | { type: 'judge'; outcome: JudgeOutcome }
  | { type: 'check rules'; outcome: { ids: string[]; problems: string[] } }
  | { type: 'failure'; code: string; message: string; passing: boolean }
  | { type: 'bug'; stack: string };
