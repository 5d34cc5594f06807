import { open, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { HOUR } from './duration.js';
import { ifMissing, removeOld, writeAtomically } from './files.js';

/** Large values that do not belong in the database. Keys are paths that we make, never a user's text. */
export interface Blobs {
  put(key: string, content: string | Uint8Array): Promise<void>;
  has(key: string): Promise<boolean>;
  get(key: string): Promise<Readable | undefined>;
  /** Removes the blobs under a prefix, except `keep` and recent ones, which a transaction may be about to name. */
  prune(prefix: string, keep: string[]): Promise<void>;
  removeAll(prefix: string): Promise<void>;
}

export function folderBlobs(folder: string): Blobs {
  return {
    put: (key, content) => writeAtomically(join(folder, key), content),
    has: async (key) => (await stat(join(folder, key)).catch(ifMissing)) !== undefined,
    get: async (key) => (await open(join(folder, key)).catch(ifMissing))?.createReadStream(),
    prune: (prefix, keep) =>
      removeOld(join(folder, prefix), HOUR, (name) => !keep.includes(`${prefix}/${name}`)),
    removeAll: (prefix) => rm(join(folder, prefix), { recursive: true, force: true }),
  };
}
