import {
  connectionsDue,
  failureDetails,
  isConnectionInForce,
  repositoriesOfConnection,
  requestScan,
  requestSweep,
  SWEEP,
} from '../src/code/index.js';
import { Worklist } from '../src/findings/index.js';
import { inBatches } from '../src/platform/database/batches.js';
import { MINUTE, SECOND } from '../src/platform/duration.js';
import { handle, type Handler, type Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';

/** Queue a scan of each repository that the connection lists. A repeat joins the scans that still wait. */
export function sweepConnection(platform: Platform): Handler {
  const { sql } = platform;
  return handle(SWEEP, {
    timeLimitMs: 10 * MINUTE,
    async run(job) {
      const { oid, payload } = job;
      const isInForce = await isConnectionInForce(sql, oid, payload.connection);
      const repositories = isInForce ? await repositoriesOfConnection(sql, oid, payload.connection) : [];
      job.report({ phase: 'queueing scans', total: repositories.length });
      await inBatches(
        sql,
        repositories,
        (trx, repository) => requestScan(platform, trx, repository, { background: true }),
        job.signal,
      );
      await job.commit(async () => ({ repositories: repositories.length }));
    },

    async onFailure(trx, { id, oid, segment, payload }, failure, isFinal) {
      if (!isFinal) return;
      const worklist = await Worklist.open(platform, trx, oid);
      await worklist.report(
        'ops_events',
        'cloudsec.sweep_failed',
        { ...payload, ...failureDetails(id, failure) },
        segment,
      );
    },
  });
}

export function refreshConnections(platform: Platform): Schedule {
  return {
    name: 'refresh-connections',
    everyMs: 30 * SECOND,
    async run() {
      for (const connection of await connectionsDue(platform.sql)) {
        await platform.sql.transaction((trx) => requestSweep(platform, trx, connection));
      }
    },
  };
}
