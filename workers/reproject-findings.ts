import {
  finishPass,
  REPROJECT,
  reproject,
  requestReprojection,
  worklistsDue,
} from '../src/findings/index.js';
import { HOUR, SECOND } from '../src/platform/duration.js';
import { handle, type Handler, type Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';

/** Apply the policies and the time to an organization's findings, batch by batch, and close the day if it is over. */
export function reprojectFindings(platform: Platform): Handler {
  return handle(REPROJECT, {
    timeLimitMs: 2 * HOUR,
    async run(job) {
      const pass = await reproject(platform, job.oid, job.payload.isWhole, job);
      await job.commit((trx) => finishPass(platform, trx, job.oid, pass));
    },
  });
}

export function watchWorklists(platform: Platform): Schedule {
  return {
    name: 'watch-worklists',
    everyMs: 10 * SECOND,
    async run() {
      for (const { oid, isWhole } of await worklistsDue(platform))
        await platform.sql.transaction((trx) =>
          requestReprojection(platform, trx, oid, { isWhole, background: true }),
        );
    },
  };
}
