import { z } from 'zod';
import { SECOND } from '../platform/duration.js';
import type { JobKind } from '../platform/jobs/kind.js';
import { jobsUnderWay } from '../platform/jobs/store.js';
import type { Platform } from '../platform/platform.js';
import { type Output, outputsInForce } from './store.js';

/** One job at a time posts an output's events. These attempts are the job's; each event counts its own. */
export const DELIVER: JobKind<{ output_id: string }> = {
  name: 'outputs.deliver',
  queue: 'deliveries',
  payload: z.object({ output_id: z.uuid() }),
  attempts: 4,
  backoffMs: 2 * SECOND,
};

export async function requestDelivery({ jobs }: Platform, { id, oid, segment }: Output): Promise<void> {
  await jobs.submit(DELIVER, {
    oid,
    segment,
    subject: `output:${id}`,
    payload: { output_id: id },
    background: true,
  });
}

const HAS_WORK = `(
  exists (select from events where events.oid = outputs.oid and sequence is null)
  or exists (select from ledgers where ledgers.oid = outputs.oid and last_sequence > outputs.position)
  or exists (select from deliveries where output_id = outputs.id and state = 'pending' and due_at <= ?)
)`;

/** Across organizations: those with something to send, that are neither paused nor being served. */
export function outputsDue({ sql, clock }: Platform): Promise<Output[]> {
  const now = clock();
  return outputsInForce(sql, now)
    .whereRaw('(paused_until is null or paused_until <= ?)', [now])
    .whereRaw(HAS_WORK, [now])
    .whereNotExists(
      jobsUnderWay(sql, DELIVER).whereRaw("oid = outputs.oid and subject = 'output:' || outputs.id"),
    );
}
