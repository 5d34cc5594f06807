import { findRecord, noteRecordError, resolveSecret } from '../hive/index.js';
import { after } from '../platform/clock.js';
import type { Sql } from '../platform/database/database.js';
import { MINUTE, SECOND } from '../platform/duration.js';
import { Failure } from '../platform/errors.js';
import { type EventRow, presentEvent } from '../platform/events/ledger.js';
import type { Supervision } from '../platform/jobs/kind.js';
import type { Platform } from '../platform/platform.js';
import { openReceiver, type Receipt, type Receiver, receiverUrl } from '../platform/receiver.js';
import { scopeFrom } from '../platform/scope.js';
import { OUTPUT_HIVE, type OutputRecord, outputRecord } from './record.js';
import { signingKeyOf, webhookHeaders } from './signing.js';
import { slackBody } from './slack.js';
import {
  collect,
  deliveriesOf,
  type Delivery,
  type Output,
  outputRow,
  outputsInForce,
  withEvents,
} from './store.js';
import { verdictOn } from './verdict.js';

/** After this long, the output goes to the back of the queue, so that a slow receiver holds up no other. */
const TURN = 20 * SECOND;
const FAILURES_BEFORE_PAUSE = 5;
const PAUSE = MINUTE;

type OutputKey = Pick<Output, 'oid' | 'id'>;
export type Tally = Record<Delivery['state'], number>;

interface Post {
  send(event: EventRow, signal: AbortSignal): Promise<Receipt | Failure>;
  close(): Promise<void>;
}

function asAnswer(error: unknown): Failure {
  if (error instanceof Failure && ['no_answer', 'fetch_failed', 'address_not_allowed'].includes(error.code))
    return error;
  throw error;
}

/** A missing or malformed secret fails the job, and costs no event an attempt. */
async function openPost(
  platform: Platform,
  output: Output,
  { url, secret, format }: OutputRecord,
): Promise<Post> {
  const { guard } = platform;
  const resolve = (text: string): Promise<string> => resolveSecret(platform, scopeFrom(output), text);
  const [address, key] = [await resolve(url), secret ? signingKeyOf(await resolve(secret)) : undefined];
  let receiver: Receiver | undefined;
  async function send(row: EventRow, signal: AbortSignal): Promise<Receipt> {
    receiver ??= await openReceiver(guard, receiverUrl(guard, address));
    const event = presentEvent(row);
    const body = JSON.stringify(format === 'slack' ? slackBody(event) : event);
    return receiver.post(body, webhookHeaders(key, event.event_id, body), signal);
  }
  return { send: (row, signal) => send(row, signal).catch(asAnswer), close: async () => receiver?.close() };
}

/** Nothing, once the output has been changed, disabled or deleted: its next job goes by the new record. */
function nextDue(
  { sql, clock }: Platform,
  output: Output,
  etag: string,
): Promise<(Delivery & EventRow) | undefined> {
  const unchanged = sql('hive_records').where({
    oid: output.oid,
    hive: OUTPUT_HIVE,
    name: output.name,
    etag,
  });
  return withEvents(deliveriesOf(sql, output))
    .where({ state: 'pending' })
    .where('due_at', '<=', clock())
    .whereExists(unchanged)
    .orderBy(['due_at', 'deliveries.sequence'])
    .first('deliveries.*', 'event_type', 'at', 'payload');
}

/** Pauses the output, and says why in its record's metadata. */
export async function pauseOutput(
  sql: Sql,
  key: OutputKey,
  cause: string,
  now: Date,
  until: Date = after(now, PAUSE),
): Promise<void> {
  const output = await outputRow(sql, key).first();
  if (!output) return;
  await noteRecordError(sql, { ...output, hive: OUTPUT_HIVE }, cause);
  await outputRow(sql, key).update({ paused_until: until });
}

/**
 * Posts what is due, oldest first, for one turn. Each answer is recorded before the next post, so a killed
 * worker repeats at most one, under the same id.
 */
export async function deliver(
  platform: Platform,
  key: OutputKey,
  { signal, report }: Supervision,
): Promise<Tally> {
  const { sql, vault, clock } = platform;
  const tally: Tally = { delivered: 0, pending: 0, dead: 0 };
  const output = await outputsInForce(sql, clock()).where(key).first();
  const stored = output && (await findRecord(sql, vault, { ...output, hive: OUTPUT_HIVE }));
  if (!output || stored?.guid !== output.id) return tally;
  const record = outputRecord.parse(stored.data);
  await collect(sql, output, record, clock());

  const post = await openPost(platform, output, record);
  try {
    for (let failures = 0, end = Date.now() + TURN; Date.now() < end;) {
      const due = await nextDue(platform, output, stored.etag);
      if (!due) break;
      report({ phase: 'delivering', done: tally.delivered });
      const { delivery, pauseUntil } = verdictOn(due, await post.send(due, signal), record.retries, clock());
      await deliveriesOf(sql, output).where({ sequence: due.sequence, state: 'pending' }).update(delivery);
      tally[delivery.state] += 1;
      failures = delivery.error === null ? 0 : failures + 1;
      if (delivery.error !== null && (pauseUntil || failures >= FAILURES_BEFORE_PAUSE)) {
        await pauseOutput(sql, key, delivery.error, clock(), pauseUntil);
        break;
      }
      await noteRecordError(sql, stored, delivery.error);
    }
  } finally {
    await post.close();
  }
  return tally;
}
