import { findIgnores, IGNORE_MARK, rulesIgnoredOn } from '../../../engines/core/ignores.js';
import { decodeText } from '../../../engines/core/text.js';
import { readingOf, secretAnalyzer, type Sighting } from '../../../engines/secrets/index.js';
import { BlobReader } from '../git/blob-reader.js';
import { ifGitFails } from '../git/run.js';
import { MAX_FILE_BYTES } from '../snapshot.js';
import { gitRecords, type Repository } from './git-records.js';

export interface Version {
  path: string;
  blob: string;
}

/** Its path is the first that the blob was met under. */
export type BlobSighting = Sighting & { ignoredRules: string[] };
export type Shortfall = 'missing' | 'too large' | 'too many secrets';

export interface BlobResult {
  sightings: BlobSighting[];
  shortfall?: Shortfall;
}

const CLEAN: BlobResult = { sightings: [] };
const MISSING: BlobResult = { sightings: [], shortfall: 'missing' };
/** Reads are asked for ahead, so that git inflates the next blobs while this process searches. */
const READ_AHEAD_BYTES = 16 * 1024 * 1024;

function keyOf({ path, blob }: Version): string {
  return `${blob} ${readingOf(path)}`;
}

/** Remembers what each blob holds for the length of one scan, so that a blob is searched once. */
export class BlobScanner {
  readonly #results = new Map<string, BlobResult>();
  readonly #analyzer;
  #reader: BlobReader | undefined;

  constructor(
    private readonly repository: Repository,
    key: Uint8Array,
  ) {
    this.#analyzer = secretAnalyzer(key);
  }

  /** For a version that was passed to `scan`. */
  resultOf(version: Version): BlobResult {
    return this.#results.get(keyOf(version)) ?? MISSING;
  }

  async scan(versions: Version[]): Promise<void> {
    const pathsByBlob = new Map<string, string[]>();
    for (const version of versions) {
      const key = keyOf(version);
      if (this.#results.has(key)) continue;
      this.#results.set(key, MISSING);
      pathsByBlob.set(version.blob, [...(pathsByBlob.get(version.blob) ?? []), version.path]);
    }
    if (pathsByBlob.size === 0) return;
    let [group, bytes]: [string[], number] = [[], 0];
    for (const [blob, size] of await this.#sizesOf([...pathsByBlob.keys()])) {
      if (size > MAX_FILE_BYTES) {
        for (const path of pathsByBlob.get(blob) ?? [])
          this.#results.set(keyOf({ path, blob }), { sightings: [], shortfall: 'too large' });
        continue;
      }
      group.push(blob);
      bytes += size;
      if (bytes < READ_AHEAD_BYTES) continue;
      await this.#search(group, pathsByBlob);
      [group, bytes] = [[], 0];
    }
    await this.#search(group, pathsByBlob);
  }

  close(): void {
    this.#reader?.close();
  }

  /** Leaves out what the repository lacks. In a partial clone, git stops at the first such blob. */
  async #sizesOf(blobs: string[]): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    try {
      const args = ['cat-file', '--batch-check'];
      for await (const line of gitRecords(this.repository, args, { input: blobs })) {
        const [id = '', type, size] = line.split(' ');
        if (type === 'blob') sizes.set(id, Number(size));
      }
    } catch (error) {
      ifGitFails(error);
    }
    return sizes;
  }

  async #search(blobs: string[], pathsByBlob: Map<string, string[]>): Promise<void> {
    if (blobs.length === 0) return;
    const reader = (this.#reader ??= new BlobReader(this.repository.gitDir));
    const reads = blobs.map((blob) => ({ blob, content: reader.read(blob).catch(() => undefined) }));
    for (const { blob, content } of reads) {
      this.repository.signal?.throwIfAborted();
      const bytes = await content;
      if (!bytes) {
        // A damaged blob ends the reader. It and those behind it count as missing.
        this.#reader = undefined;
        return;
      }
      for (const path of pathsByBlob.get(blob) ?? [])
        this.#results.set(keyOf({ path, blob }), await this.#analyze(path, bytes));
    }
  }

  async #analyze(path: string, bytes: Buffer): Promise<BlobResult> {
    const { facts, gaps } = await this.#analyzer.analyze(path, {
      list: () => [path],
      read: async () => bytes,
    });
    if (facts.length === 0) return CLEAN;
    const mayHaveIgnores = bytes.includes(IGNORE_MARK) || bytes.includes(0);
    const ignores = mayHaveIgnores ? findIgnores(decodeText(bytes) ?? '') : [];
    const sightings = facts.map((fact) => ({
      ...fact,
      // Copied, because a slice of the text would keep all of it in memory.
      ignoredRules: structuredClone(rulesIgnoredOn(ignores, fact.line)),
    }));
    return { sightings, ...(gaps.length > 0 && { shortfall: 'too many secrets' }) };
  }
}
