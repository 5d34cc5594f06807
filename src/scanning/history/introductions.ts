import type { HistorySighting } from '../../../engines/secrets/index.js';
import { ifGitFails } from '../git/run.js';
import { BlobScanner, type BlobSighting } from './blob-scanner.js';
import { type Change, changesOf } from './changes.js';
import type { Repository } from './git-records.js';
import type { Unread } from './state.js';
import type { Commit } from './walk.js';

export interface Introductions {
  sightings: HistorySighting[];
  unread: Unread[];
  /** False if an object could not be read, which may be different next time. */
  isComplete: boolean;
}

const CHANGES_AT_ONCE = 5000;
/** The end of the year 9999. A commit can claim any date. */
const MAX_TIME = 253_402_300_799;

/** A sighting counts as new if it would be judged differently, such as after its ignore comment was removed. */
function likenessOf({ rule, hash, confidence, ignoredRules }: BlobSighting): string {
  return [rule, hash, confidence, ...ignoredRules].join(' ');
}

function dateOf({ time }: Commit): string {
  return new Date(Math.min(time || 0, MAX_TIME) * 1000).toISOString().replace('.000', '');
}

/**
 * Collects the secrets that commits add to files. That depends on a commit and its parents alone, so the
 * result for a commit holds for as long as the commit is in the history.
 */
export class IntroductionFinder {
  readonly found: Introductions = { sightings: [], unread: [], isComplete: true };
  readonly #blobs: BlobScanner;

  constructor(
    private readonly repository: Repository,
    key: Uint8Array,
  ) {
    this.#blobs = new BlobScanner(repository, key);
  }

  /** Gives the commits that added something to `found`. */
  async search(commits: Commit[]): Promise<Set<Commit>> {
    const byId = new Map(commits.map((commit) => [commit.id, commit]));
    const noted = new Set<Commit>();
    let changes: Change[] = [];
    const flush = async (): Promise<void> => {
      await this.#read(changes);
      for (const change of changes) {
        const commit = byId.get(change.commit);
        if (commit && this.#note(change, commit)) noted.add(commit);
      }
      changes = [];
    };
    try {
      for await (const change of commits.length > 0 ? changesOf(this.repository, [...byId.keys()]) : []) {
        if (changes.push(change) === CHANGES_AT_ONCE) await flush();
      }
    } catch (error) {
      ifGitFails(error);
      this.found.isComplete = false;
    }
    await flush();
    return noted;
  }

  close(): void {
    this.#blobs.close();
  }

  /** The earlier versions of a file matter only if the new one holds a secret. */
  async #read(changes: Change[]): Promise<void> {
    await this.#blobs.scan(changes);
    const suspect = changes.filter((change) => this.#blobs.resultOf(change).sightings.length > 0);
    await this.#blobs.scan(suspect.flatMap(({ path, before }) => before.map((blob) => ({ path, blob }))));
  }

  #note(change: Change, commit: Commit): boolean {
    const { path, before } = change;
    const { sightings, shortfall } = this.#blobs.resultOf(change);
    const isUnread = shortfall !== undefined && shortfall !== 'missing';
    if (shortfall === 'missing') this.found.isComplete = false;
    if (isUnread) this.found.unread.push({ commit: commit.id, path, shortfall });
    if (sightings.length === 0) return isUnread;

    const earlier = before.flatMap((blob) => this.#blobs.resultOf({ path, blob }).sightings);
    const old = new Set(earlier.map(likenessOf));
    const added = sightings.filter((sighting) => !old.has(likenessOf(sighting)));
    for (const sighting of added)
      this.found.sightings.push({
        ...sighting,
        path,
        commit: commit.id,
        committedAt: dateOf(commit),
        order: 0,
      });
    return isUnread || added.length > 0;
  }
}
