import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Supervision } from '../platform/jobs/kind.js';
import type { Entry, Footer, KeyedFileWriter } from './keyed-file.js';
import type { Mirror } from './mirror.js';
import type { Feed } from './names.js';

const ENTRIES_PER_TURN = 500;

export interface FeedContent extends Pick<Footer, 'origin' | 'tag'> {
  feed: Feed;
  entries: Iterable<Entry<unknown>> | AsyncIterable<Entry<unknown>>;
}

/** Indexes every feed before it swaps any in, so a bad file changes nothing. */
export async function replaceFeeds(mirror: Mirror, contents: FeedContent[], run: Supervision): Promise<void> {
  const writers: KeyedFileWriter[] = [];
  try {
    for (const { feed, entries, origin, tag } of contents) {
      const writer = mirror.writer(feed);
      writers.push(writer);
      let done = 0;
      for await (const entry of entries) {
        if (done % ENTRIES_PER_TURN === 0) {
          run.report({ phase: `indexing ${feed}`, done });
          // This thread may be renewing job locks.
          await nextTurn();
          run.signal.throwIfAborted();
        }
        writer.add(entry);
        done += 1;
      }
      writer.finish({ origin, tag });
    }
    for (const writer of writers) writer.publish();
  } finally {
    for (const writer of writers) writer.close();
  }
}
