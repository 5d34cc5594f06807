import type { Ignore } from '../../../engines/core/ignores.js';
import type { Family, Setup } from '../families.js';
import type { HistoryState } from '../history/index.js';
import type { FileState, Listing } from '../snapshot.js';

/** Names the files and the set-up for the orders that follow. It has no answer. */
export interface Opening {
  type: 'open';
  listing: Listing;
  setup: Setup;
}

export type Order =
  | { type: 'units'; family: Family; analyzer: string; units: string[] }
  | { type: 'history'; gitDir: string; tip: string; previous?: HistoryState; excludes: string[][] };

export type FileReport = [path: string, state: FileState, ignores: Ignore[]];

/** The results of the next `count` units of an order, as JSON, and the files first read for them. */
export interface Delivery {
  type: 'delivery';
  count: number;
  json: string;
  files: FileReport[];
}

export type Answer =
  | Delivery
  | { type: 'done' }
  /** The files cannot be had, which is no fault of theirs. */
  | { type: 'failure'; code: string; message: string; passing: boolean }
  /** The engine itself does not work. `cause` is the name of an error, whose message may quote a file. */
  | { type: 'broken'; cause: string };
