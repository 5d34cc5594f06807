import {
  repositoriesBehind,
  repositoriesHeldByMirror,
  requestRematch,
  requestScan,
} from '../src/code/index.js';
import { farmUpkeep, requestFeedUpdate, UPDATE_FEEDS, updateFeeds } from '../src/feeds/index.js';
import { inBatches } from '../src/platform/database/batches.js';
import { HOUR, SECOND } from '../src/platform/duration.js';
import { Failure } from '../src/platform/errors.js';
import { handle, type Handler, type Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';

/** Sync or import the mirror, then re-match each repository that was judged with what has been replaced. */
export function updateMirror(platform: Platform): Handler {
  const { sql, settings } = platform;
  const upkeep = farmUpkeep(settings);
  return handle(UPDATE_FEEDS, {
    timeLimitMs: 2 * HOUR,
    async run(job) {
      const staleBefore = await upkeep.staleFeeds();
      const failures = await updateFeeds(upkeep, job.payload, job);

      job.report({ phase: 'queueing re-matches' });
      const behind = await repositoriesBehind(sql, upkeep.mirror.digests());
      await inBatches(sql, behind, job.signal, (trx, repository) =>
        requestRematch(platform, trx, repository),
      );
      const hasRecovered = (await upkeep.staleFeeds()).length < staleBefore.length;
      const held = hasRecovered ? await repositoriesHeldByMirror(sql) : [];
      await inBatches(sql, held, job.signal, (trx, repository) => requestScan(platform, trx, repository));

      const [failure] = failures;
      if (failure) throw new Failure(failure.code, failures.map(({ message }) => message).join('; '));
      await job.commit(async () => ({ rematches: behind.length, scans: held.length }));
    },
  });
}

export function watchFeeds(platform: Platform): Schedule {
  const { settings } = platform;
  const upkeep = farmUpkeep(settings);
  return {
    name: 'watch-feeds',
    everyMs: Math.min(30 * SECOND, settings.SCANFARM_FEED_INTERVAL),
    async run() {
      if (await upkeep.isAnyDue()) await requestFeedUpdate(platform, { mode: 'due' });
    },
  };
}
