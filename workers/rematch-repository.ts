import {
  loadInventory,
  lockUnchanged,
  REMATCH,
  repositoryRow,
  requestRematch,
  storeRematch,
  storeRematchFailure,
} from '../src/code/index.js';
import { farmUpkeep } from '../src/feeds/index.js';
import { MINUTE } from '../src/platform/duration.js';
import { handle, type Handler } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';
import { type AnalysisPool, refuseStale } from '../src/scanning/index.js';

/** Judge the stored inventory against the mirror as it is now. Nothing is fetched. */
export function rematchRepository(platform: Platform, pool: AnalysisPool): Handler {
  const { sql, settings } = platform;
  const { mirror } = farmUpkeep(settings);
  return handle(REMATCH, {
    timeLimitMs: 10 * MINUTE,
    async run(job) {
      const repository = await repositoryRow(sql, { oid: job.oid, urn: job.subject }).first();
      const packed = repository && (await loadInventory(sql, repository));
      if (!packed) return job.commit(async () => ({ skipped: 'the repository was removed' }));

      const task = {
        packed,
        mirrorFolder: mirror.folder,
        now: new Date(),
        maxAgeMs: settings.SCANFARM_MIRROR_MAX_AGE,
      };
      const judgement = await pool.judge(task, job);
      refuseStale(judgement.gaps);
      await job.commit(async (trx) => {
        if (!(await lockUnchanged(trx, repository)))
          return { skipped: 'the repository was removed or changed meanwhile' };
        if (!mirror.stillHolds(judgement.feeds)) await requestRematch(platform, trx, repository);
        return storeRematch(trx, repository, job, judgement);
      });
    },

    async onFailure(trx, { oid, subject: urn }, failure) {
      if (!failure.passing) await storeRematchFailure(trx, { oid, urn }, failure);
    },
  });
}
