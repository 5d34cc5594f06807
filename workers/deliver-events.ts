import { DELIVER, deliver, outputsDue, pauseOutput, requestDelivery } from '../src/outputs/index.js';
import { MINUTE, SECOND } from '../src/platform/duration.js';
import { handle, type Handler, type Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';

/** Post an output's new events and due retries. What is left after one turn goes to the next job. */
export function deliverEvents(platform: Platform): Handler {
  return handle(DELIVER, {
    timeLimitMs: 5 * MINUTE,

    async run(job) {
      const tally = await deliver(platform, { oid: job.oid, id: job.payload.output_id }, job);
      await job.commit(async () => tally);
    },

    async onFailure(trx, { oid, payload }, failure, isFinal) {
      if (isFinal) await pauseOutput(trx, { oid, id: payload.output_id }, failure.summary, platform.clock());
    },
  });
}

export function watchOutputs(platform: Platform): Schedule {
  return {
    name: 'watch-outputs',
    everyMs: 2 * SECOND,
    async run() {
      for (const output of await outputsDue(platform)) await requestDelivery(platform, output);
    },
  };
}
