// Status and SLA state are derived when they are read, so they are right between reprojections too.
// Each is given twice, as a function for one finding and as SQL for filters and counts; a test holds them equal.
import type { Knex } from 'knex';
import type { Sql } from '../platform/database/database.js';
import { DAY, SECOND } from '../platform/duration.js';
import type { Finding } from './finding.js';
import type { Projected } from './row.js';

const [LEAST_WARNING, MOST_WARNING] = [DAY, 7 * DAY];

export function statusOf(finding: Projected, now: Date): Finding['status'] {
  if (finding.closed_at) return 'closed';
  const { resolution_kind: kind, resolution_expires_at: expiry } = finding;
  return kind && (!expiry || expiry > now) ? 'resolved' : 'open';
}

export function slaStateOf(finding: Projected, now: Date): Finding['sla_state'] {
  const { due_at: due, first_seen: start } = finding;
  if (!due) return 'none';
  if (statusOf(finding, now) !== 'open') return 'exempt';
  if (due <= now) return 'breached';
  const warning = Math.min(Math.max((+due - +start) / 4, LEAST_WARNING), MOST_WARNING);
  return +due - +now <= warning ? 'due_soon' : 'on_track';
}

const IS_DECIDED = `(
  resolution_kind is not null and (resolution_expires_at is null or resolution_expires_at > :now)
)`;

/** Conditions that the indexes can serve. */
const STATUS_CONDITIONS = {
  open: `closed_at is null and not ${IS_DECIDED}`,
  resolved: `closed_at is null and ${IS_DECIDED}`,
  accepted: `closed_at is null and ${IS_DECIDED} and resolution_kind = 'accepted'`,
  closed: 'closed_at is not null',
};

const STATUS = `case when closed_at is not null then 'closed' when ${IS_DECIDED} then 'resolved' else 'open' end`;

const SLA_STATE = `
  case
    when due_at is null then 'none'
    when closed_at is not null or ${IS_DECIDED} then 'exempt'
    when due_at <= :now then 'breached'
    when extract(epoch from due_at - :now::timestamptz) <= least(
      greatest(extract(epoch from due_at - first_seen) / 4, ${LEAST_WARNING / SECOND}), ${MOST_WARNING / SECOND}
    ) then 'due_soon'
    else 'on_track'
  end
`;

export function hasStatus(sql: Sql, statuses: (keyof typeof STATUS_CONDITIONS)[], now: Date): Knex.Raw {
  return sql.raw(`(${statuses.map((status) => `(${STATUS_CONDITIONS[status]})`).join(' or ')})`, { now });
}

export function statusColumn(sql: Sql, now: Date): Knex.Raw {
  return sql.raw(STATUS, { now });
}

export function slaStateColumn(sql: Sql, now: Date): Knex.Raw {
  return sql.raw(SLA_STATE, { now });
}
