import { buffer } from 'node:stream/consumers';
import { EOL_PRODUCTS } from '../../engines/eol/products.js';
import { download, downloadBytes, withoutCredentials } from '../platform/download.js';
import type { Settings } from '../platform/settings.js';
import type { Supervision } from '../platform/jobs/kind.js';
import { replaceFeeds } from './build.js';
import { MAX_FEED_FILE } from './feed-text.js';
import type { Mirror } from './mirror.js';
import type { SideFeed } from './names.js';
import { eolEntry, epssEntries, kevEntries } from './side-feeds.js';

async function syncEol(mirror: Mirror, base: string, run: Supervision): Promise<void> {
  const origin = withoutCredentials(base);
  const entries = await Promise.all(
    EOL_PRODUCTS.map(async (product) => {
      const bytes = await downloadBytes(`${base}/${product}`, {
        maxBytes: MAX_FEED_FILE,
        signal: run.signal,
      });
      return eolEntry(`${origin}/${product}`, product, bytes);
    }),
  );
  await replaceFeeds(mirror, [{ feed: 'eol', entries, origin }], run);
  await mirror.confirm('eol');
}

/** These feeds are single small files, so they are downloaded whole when their tag changes. */
export async function syncSideFeed(
  mirror: Mirror,
  feed: SideFeed,
  settings: Settings,
  run: Supervision,
): Promise<void> {
  run.report({ phase: `downloading ${feed}` });
  if (feed === 'eol') return syncEol(mirror, settings.SCANFARM_EOL_URL, run);
  const [url, parse] =
    feed === 'kev' ? [settings.SCANFARM_KEV_URL, kevEntries] : [settings.SCANFARM_EPSS_URL, epssEntries];
  const origin = withoutCredentials(url);
  const { content } = await mirror.status(feed);
  const etag = content?.origin === origin ? content.tag : undefined;
  const answer = await download(url, { maxBytes: MAX_FEED_FILE, signal: run.signal, etag });
  if (answer) {
    const entries = parse(origin, await buffer(answer.body));
    await replaceFeeds(mirror, [{ feed, entries, origin, tag: answer.etag }], run);
  }
  await mirror.confirm(feed);
}
