import type { HistorySighting } from '../../../engines/secrets/index.js';
import type { Shortfall } from './blob-scanner.js';

export const HISTORY_FORMAT = 1;

/** A version of a file that was not searched in full. */
export interface Unread {
  commit: string;
  path: string;
  shortfall: Shortfall;
}

/** Plain JSON, and the same whether it was reached in one scan or in many. It holds no secret's value. */
export interface HistoryState {
  format: number;
  /** Of the analyzer: its code, its rules and the key. */
  digest: string;
  /** Commits that were scanned with all their ancestors. Empty if the next scan must start again. */
  tips: string[];
  /** Oldest first. */
  sightings: HistorySighting[];
  /** Those in excluded files. They are kept so that changing the excludes costs no new scan. */
  excluded: HistorySighting[];
  unread: Unread[];
}
