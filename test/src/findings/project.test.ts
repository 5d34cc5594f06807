import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rulebookOf } from '../../../src/findings/policies/rulebook.js';
import { project } from '../../../src/findings/project.js';
import { NO_OVERLAY } from '../../../src/findings/row.js';
import { slaStateOf, statusOf } from '../../../src/findings/status.js';
import { assigning, deciding, linking } from '../../../src/findings/triage.js';
import { DAY, HOUR } from '../../../src/platform/duration.js';

const START = new Date('2026-01-01T00:00:00Z');
const FINDING = {
  ...NO_OVERLAY,
  finding_id: 'fnd_1',
  subject: 'urn',
  rule_id: 'rule',
  aliases: '',
  finding_class: 'secret',
  severity_rank: 4,
  base_risk: 400,
  account: 'acme',
  repo: 'acme/shop',
  resource: { type: 'Repository', name: 'acme/shop', provider: 'git' },
  first_seen: START,
  closed_at: null,
};

const suppressing = fc.record({
  name: fc.constantFrom('one', 'two'),
  match: fc.constantFrom({}, { max_severity: 'LOW' }),
  effect: fc.record({ kind: fc.constantFrom('accepted', 'false_positive'), ttl_days: fc.nat(3) }),
});
const step = fc.oneof(
  fc.record({ hours: fc.integer({ min: 1, max: 72 }) }),
  fc.record({ days: fc.nat(6), rules: fc.array(suppressing, { maxLength: 2 }) }),
  fc.record({ kind: fc.constantFrom('open', 'accepted', 'mitigated'), lasts: fc.nat(2) }),
  fc.record({ ticket: fc.constantFrom('', 'SEC-1') }),
  fc.record({ owner: fc.constantFrom('', 'ana') }),
);

/** Runs the steps, and gives the finding and what was announced after each. */
function* history(steps) {
  let [finding, now, rules] = [{ ...FINDING }, START, rulebookOf([])];
  for (const { hours = 0, days, rules: suppression, kind, lasts, ticket, owner } of steps) {
    now = new Date(+now + hours * HOUR);
    if (suppression) {
      const sla = { policy_type: 'sla', sla: { default_due_days: { HIGH: days } } };
      rules = rulebookOf([sla, { policy_type: 'suppression', suppression: { rules: suppression } }]);
    }
    const expiresAt = kind === 'accepted' && lasts ? new Date(+now + lasts * DAY) : null;
    const edits = [
      kind && deciding({ kind, reason: '', expiresAt }, 'ana'),
      ticket !== undefined && linking(ticket),
      owner !== undefined && assigning(owner, 'ana'),
    ];
    const done = edits.filter(Boolean).flatMap((edit) => edit(finding, now) ?? []);
    const projection = project(finding, rules, now, true);
    yield { ...projection, happenings: [...done, ...projection.happenings], now, rules };
    finding = { ...projection.finding };
  }
}

function holdsAlways(check) {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => check([...history(steps)])),
    { seed: 7, numRuns: 500 },
  );
}

test('nothing changes until wake_at, and something does then', () => {
  holdsAlways((states) => {
    for (const { finding, rules, now } of states) {
      const lastQuiet = new Date((finding.wake_at?.getTime() ?? +now + 999 * DAY) - 1);
      for (const time of [now, lastQuiet])
        expect(project(finding, rules, time, true)).toEqual({ finding, happenings: [] });
      const woken = finding.wake_at && project(finding, rules, finding.wake_at, true);
      expect(woken?.happenings.length ?? 1).toBeGreaterThan(0);
    }
  });
});

test('a reader of the events always knows the status, and hears of each breach once', () => {
  holdsAlways((states) => {
    let [status, breached] = ['open', undefined];
    for (const { finding, happenings, now } of states) {
      for (const { details } of happenings) status = details.status ?? status;
      expect(status).toBe(statusOf(finding, now));
      const announced = happenings
        .filter(({ change }) => change === 'sla_breached')
        .map(({ details }) => +details.due_at);
      const isNews = slaStateOf(finding, now) === 'breached' && +finding.due_at !== breached;
      expect(announced).toEqual(isNews ? [+finding.due_at] : []);
      breached = announced[0] ?? breached;
    }
  });
});

test('reminders are a day apart or more', () => {
  holdsAlways((states) => {
    const times = states
      .filter(({ happenings }) => happenings.some(({ change }) => change === 'still_open'))
      .map(({ now }) => +now);
    expect(times.filter((time, at) => time - times[at - 1] < DAY)).toEqual([]);
  });
});
