// Status and SLA state are derived when they are read, so they are right between reprojections too.
// Each is given twice, as a function for one finding and as SQL for filters and counts; a test holds them equal.
import type { Knex } from 'knex';
import { after } from '../platform/clock.js';
import type { Sql } from '../platform/database/database.js';
import { DAY, SECOND } from '../platform/duration.js';
import { type Finding, SLA_STATES, STATUSES } from './finding.js';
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

const WARNING = `least(
  greatest(extract(epoch from due_at - first_seen) / 4, ${LEAST_WARNING / SECOND}), ${MOST_WARNING / SECOND}
)`;
const TIME_LEFT = 'extract(epoch from due_at - :now::timestamptz)';

/** The plain comparisons of `due_at` let the planner estimate how many findings each holds. */
const SLA_CONDITIONS = {
  none: 'due_at is null',
  exempt: `due_at is not null and (closed_at is not null or ${IS_DECIDED})`,
  breached: `${STATUS_CONDITIONS.open} and due_at <= :now`,
  due_soon: `${STATUS_CONDITIONS.open} and due_at > :now and due_at <= :horizon and ${TIME_LEFT} <= ${WARNING}`,
  on_track: `${STATUS_CONDITIONS.open} and due_at > :now and (due_at > :horizon or ${TIME_LEFT} > ${WARNING})`,
};

function withTime(sql: Sql, text: string, now: Date): Knex.Raw {
  return sql.raw(text, { now, horizon: after(now, MOST_WARNING) });
}

function anyOf<Name extends string>(conditions: Record<Name, string>, names: Name[]): string {
  return `(${names.map((name) => `(${conditions[name]})`).join(' or ')})`;
}

function whichOf<Name extends string>(conditions: Record<Name, string>, names: readonly Name[]): string {
  return `case ${names.map((name) => `when ${conditions[name]} then '${name}'`).join(' ')} end`;
}

export function hasStatus(sql: Sql, statuses: (keyof typeof STATUS_CONDITIONS)[], now: Date): Knex.Raw {
  return withTime(sql, anyOf(STATUS_CONDITIONS, statuses), now);
}

export function hasSlaState(sql: Sql, states: Finding['sla_state'][], now: Date): Knex.Raw {
  return withTime(sql, anyOf(SLA_CONDITIONS, states), now);
}

export function statusColumn(sql: Sql, now: Date): Knex.Raw {
  return withTime(sql, whichOf(STATUS_CONDITIONS, STATUSES), now);
}

export function slaStateColumn(sql: Sql, now: Date): Knex.Raw {
  return withTime(sql, whichOf(SLA_CONDITIONS, SLA_STATES), now);
}
