import { after } from '../platform/clock.js';
import { DAY } from '../platform/duration.js';
import { dispositionChange, type Happening } from './happenings.js';
import type { Rulebook, Suppression } from './policies/rulebook.js';
import { riskWith } from './risk.js';
import { hasPersonsDisposition, NO_DISPOSITION, type Projected } from './row.js';

/** The waiver of a finding that a person has reopened. It lasts for as long as some rule matches. */
export const REOPENED_BY_PERSON = 'person';

export interface Projection<Finding> {
  finding: Finding;
  happenings: Happening[];
}

function hasExpired({ resolution_expires_at: expiry }: Projected, now: Date): boolean {
  return expiry !== null && expiry <= now;
}

/** A rule whose time ran out applies again only under another name or `ttl_days`. */
function waiverOf({ name, ttlDays }: Suppression): string {
  return `${ttlDays} days of ${name}`;
}

function reopen(
  { finding, happenings }: Projection<Projected>,
  now: Date,
  actor: string,
  note: string,
): void {
  Object.assign(finding, NO_DISPOSITION);
  happenings.push({ ...dispositionChange(finding, now, actor, note), isByPolicy: actor === 'policy' });
}

function suppress(projection: Projection<Projected>, rule: Suppression, now: Date): void {
  const { finding, happenings } = projection;
  const isSame = finding.resolution_rule === rule.name && finding.resolution_kind === rule.kind;
  const since = (isSame && finding.resolved_at) || now;
  const actor = `policy:${rule.name}`;
  finding.resolution_kind = rule.kind;
  finding.resolution_reason = rule.reason;
  finding.resolution_rule = rule.name;
  finding.resolution_expires_at = rule.ttlDays > 0 ? after(since, rule.ttlDays * DAY) : null;
  finding.resolved_by = actor;
  finding.resolved_at = since;
  finding.waiver = null;
  if (!isSame) happenings.push({ ...dispositionChange(finding, now, actor, rule.reason), isByPolicy: true });
  if (!hasExpired(finding, now)) return;
  finding.waiver = waiverOf(rule);
  reopen(projection, now, 'policy', `the time that the rule ${rule.name} gave has run out`);
}

function settleDisposition(projection: Projection<Projected>, rules: Rulebook, now: Date): void {
  const { finding } = projection;
  if (hasPersonsDisposition(finding)) {
    if (!hasExpired(finding, now)) return;
    reopen(projection, now, 'scanfarm', 'the acceptance has expired');
  }
  const rule = rules.suppression(finding);
  if (!rule) {
    finding.waiver = null;
    const formerRule = finding.resolution_rule;
    if (formerRule !== null) reopen(projection, now, 'policy', `the rule ${formerRule} no longer matches`);
  } else if (finding.waiver !== REOPENED_BY_PERSON && finding.waiver !== waiverOf(rule)) {
    suppress(projection, rule, now);
  }
}

/** Gives the deadline if its breach is still to come. */
function runClock(
  { finding, happenings }: Projection<Projected>,
  rules: Rulebook,
  now: Date,
): Date | undefined {
  const clause = rules.deadline(finding);
  const due = clause ? after(finding.first_seen, clause.days * DAY) : null;
  finding.due_at = due;
  finding.sla_source = clause?.source ?? null;
  if (!due || finding.resolution_kind || due.getTime() === finding.breached_due_at?.getTime())
    return undefined;
  if (due > now) return due;
  finding.breached_due_at = due;
  const { owner, ticket, sla_source: source } = finding;
  happenings.push({
    change: 'sla_breached',
    finding,
    details: { due_at: due, sla_source: source, owner, ticket },
  });
  return undefined;
}

/** Gives the time of the next reminder. The first waits for a pass that `mayRemind`. */
function remind(
  { finding, happenings }: Projection<Projected>,
  now: Date,
  mayRemind: boolean,
): Date | undefined {
  if (!finding.ticket || finding.resolution_kind) return undefined;
  const next = finding.reminded_at ? after(finding.reminded_at, DAY) : undefined;
  if (!mayRemind || (next && next > now)) return next;
  finding.reminded_at = now;
  happenings.push({ change: 'still_open', finding, details: { ticket: finding.ticket } });
  return after(now, DAY);
}

/** What the policies and the time make of one finding. Asking again with the result changes nothing. */
export function project<Finding extends Projected>(
  given: Finding,
  rules: Rulebook,
  now: Date,
  mayRemind: boolean = false,
): Projection<Finding> {
  const finding = { ...given };
  const projection: Projection<Finding> = { finding, happenings: [] };
  finding.wake_at = null;
  if (finding.closed_at) return projection;

  Object.assign(finding, rules.classification(finding));
  finding.lc_risk = riskWith(finding);
  settleDisposition(projection, rules, now);
  const times = [
    runClock(projection, rules, now),
    remind(projection, now, mayRemind),
    finding.resolution_expires_at,
  ];
  for (const time of times) {
    if (time && (!finding.wake_at || time < finding.wake_at)) finding.wake_at = time;
  }
  return projection;
}
