import {
  connectionsDue,
  isConnectionInForce,
  requestScan,
  requestSweep,
  SWEEP,
  urnsOfConnection,
} from '../src/code/index.js';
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
      const urns = isInForce ? await urnsOfConnection(sql, oid, payload.connection) : [];
      job.report({ phase: 'queueing scans', total: urns.length });
      await inBatches(
        sql,
        urns,
        (trx, urn) => requestScan(platform, trx, { oid, urn }, { background: true }),
        job.signal,
      );
      await job.commit(async () => ({ repositories: urns.length }));
    },
  });
}

export function refreshConnections(platform: Platform): Schedule {
  return {
    name: 'refresh-connections',
    everyMs: 30 * SECOND,
    async run() {
      for (const { oid, name } of await connectionsDue(platform.sql)) {
        await platform.sql.transaction((trx) => requestSweep(platform, trx, oid, name));
      }
    },
  };
}
