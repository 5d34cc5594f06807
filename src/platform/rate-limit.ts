import { after } from './clock.js';
import { SECOND } from './duration.js';
import { Throttled } from './errors.js';
import type { Platform } from './platform.js';

export interface RateLimit {
  /** Calls under one name count together. */
  name: string;
  calls: number;
  periodMs: number;
  /** Completes "more than 10 …". */
  what: string;
}

// A period starts with the first call after the last one has ended.
const COUNT = `
  insert into rate_counters (name, ends_at, calls) values (:name, :endsAt, 1)
  on conflict (name) do update set
    calls = case when rate_counters.ends_at <= :now then 1 else rate_counters.calls + 1 end,
    ends_at = case when rate_counters.ends_at <= :now then excluded.ends_at else rate_counters.ends_at end
  returning calls, ends_at
`;

/** Counts a call in the database, so that all API processes share the limit, and refuses one past it. */
export async function countCall({ sql, clock }: Platform, limit: RateLimit): Promise<void> {
  const now = clock();
  const values = { name: limit.name, now, endsAt: after(now, limit.periodMs) };
  const { rows } = await sql.raw<{ rows: [{ calls: number; ends_at: Date }] }>(COUNT, values);
  const [{ calls, ends_at: endsAt }] = rows;
  if (calls <= limit.calls) return;
  const [wait, period] = [Math.ceil((+endsAt - +now) / SECOND), limit.periodMs / SECOND];
  throw new Throttled(`more than ${limit.calls} ${limit.what} in ${period} seconds; wait ${wait} seconds`, {
    'retry-after': wait,
    'x-ratelimit-quota': limit.calls,
    'x-ratelimit-period': period,
  });
}

export function pruneRateCounters({ sql, clock }: Platform): Promise<number> {
  return sql('rate_counters').where('ends_at', '<', clock()).delete();
}
