import { open, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { HOUR } from './duration.js';
import { ifMissing, removeOld, writeAtomically } from './files.js';

/** Large values that do not belong in the database. Keys are paths that we make, never a user's text. */
export interface Blobs {
  put(key: string, content: string | Uint8Array): Promise<void>;
  has(key: string): Promise<boolean>;
  get(key: string): Promise<Readable | undefined>;
  /** Removes the blobs under a prefix that have been neither put nor listed in `keep` for an hour. */
  prune(prefix: string, keep: string[]): Promise<void>;
  removeAll(prefix: string): Promise<void>;
}

export function folderBlobs(folder: string): Blobs {
  return {
    put: (key, content) => writeAtomically(join(folder, key), content),
    has: async (key) => (await stat(join(folder, key)).catch(ifMissing)) !== undefined,
    get: async (key) => (await open(join(folder, key)).catch(ifMissing))?.createReadStream(),
    async prune(prefix, keep) {
      for (const key of keep) await utimes(join(folder, key), new Date(), new Date()).catch(ifMissing);
      await removeOld(join(folder, prefix), HOUR);
    },
    removeAll: (prefix) => rm(join(folder, prefix), { recursive: true, force: true }),
  };
}
