import { after } from '../platform/clock.js';
import { HOUR, millisecondsOf, SECOND } from '../platform/duration.js';
import { Failure } from '../platform/errors.js';
import type { Receipt } from '../platform/receiver.js';
import type { Delivery } from './store.js';

const [GONE, TOO_MANY_REQUESTS] = [410, 429];
const [THROTTLED_WAIT, LONGEST_WAIT] = [30 * SECOND, HOUR];

export interface Verdict {
  delivery: Omit<Delivery, 'sequence'>;
  /** The receiver asked to be left alone until then. */
  pauseUntil?: Date;
}

/** `Retry-After` is seconds or a date. */
function askedWait({ status, retryAfter = '' }: Receipt): number | undefined {
  const ms = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - Date.now();
  if (Number.isNaN(ms)) return status === TOO_MANY_REQUESTS ? THROTTLED_WAIT : undefined;
  return Math.min(Math.max(ms, SECOND), LONGEST_WAIT);
}

/** What becomes of a delivery after an attempt. */
export function verdictOn(
  before: Delivery,
  answer: Receipt | Failure,
  retries: string[],
  now: Date,
): Verdict {
  const attempted = { attempts: before.attempts + 1, attempted_at: now, due_at: before.due_at };
  function failed(error: string, isHopeless: boolean): Verdict['delivery'] {
    const pause = isHopeless ? undefined : retries[before.attempts];
    if (pause === undefined) return { ...attempted, state: 'dead', error };
    return { ...attempted, state: 'pending', error, due_at: after(now, millisecondsOf(pause)) };
  }

  if (answer instanceof Failure)
    return { delivery: failed(answer.summary, answer.code === 'address_not_allowed') };
  const { status } = answer;
  if (status >= 200 && status < 300) return { delivery: { ...attempted, state: 'delivered', error: null } };
  const error = `refused: the receiver answered ${status}${status < 400 ? ', and redirects are not followed' : ''}`;
  const wait = askedWait(answer);
  const pauseUntil = wait === undefined ? undefined : after(now, wait);
  // Being told to slow down costs no attempt and no place in the line, or a burst would end as dead letters.
  if (status === TOO_MANY_REQUESTS)
    return { delivery: { ...attempted, attempts: before.attempts, state: 'pending', error }, pauseUntil };
  return { delivery: failed(error, status === GONE), pauseUntil };
}
