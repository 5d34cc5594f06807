import type { Platform } from '../platform/platform.js';
import type { Scope } from '../platform/scope.js';
import type { DispositionKind } from './finding.js';
import { assignment, dispositionChange, type Happening } from './happenings.js';
import { projectedRows, saveOverlays, withIds } from './overlays.js';
import { project, REOPENED_BY_PERSON } from './project.js';
import { hasPersonsDisposition, NO_DISPOSITION, type Projected } from './row.js';
import { Worklist } from './worklist.js';

/** Changes the finding in place, and says what happened, if anything did. */
export type Edit = (finding: Projected, now: Date) => Happening | undefined;

export interface Decision {
  kind: DispositionKind | 'open';
  reason: string;
  expiresAt: Date | null;
}

/** Saying the same again changes and announces nothing, so a request can be repeated. */
export function deciding({ kind, reason, expiresAt }: Decision, actor: string): Edit {
  return (finding, now) => {
    if (kind === 'open') {
      if (!finding.resolution_kind) return undefined;
      Object.assign(finding, NO_DISPOSITION, { waiver: REOPENED_BY_PERSON });
      return dispositionChange(finding, now, actor, reason);
    }
    const isSame =
      finding.resolution_kind === kind &&
      finding.resolution_reason === reason &&
      finding.resolution_expires_at?.getTime() === expiresAt?.getTime();
    if (isSame && hasPersonsDisposition(finding)) return undefined;
    const disposition = {
      resolution_kind: kind,
      resolution_reason: reason,
      resolution_expires_at: expiresAt,
    };
    Object.assign(finding, NO_DISPOSITION, disposition, {
      resolved_by: actor,
      resolved_at: now,
      waiver: null,
    });
    return dispositionChange(finding, now, actor, reason);
  };
}

export function assigning(owner: string, actor: string): Edit {
  return (finding, now) => {
    if (finding.owner === owner) return undefined;
    finding.owner = owner;
    return assignment(finding, now, actor);
  };
}

export function linking(ticket: string): Edit {
  return (finding) => {
    finding.ticket = ticket;
    return undefined;
  };
}

/** Edits the findings, applies the policies to the result, and gives the ids that exist. */
export function triage(platform: Platform, scope: Scope, ids: string[], edit: Edit): Promise<string[]> {
  return platform.sql.transaction(async (trx) => {
    const worklist = await Worklist.open(platform, trx, scope.oid);
    const { rules, now } = worklist;
    const rows = await withIds(projectedRows(trx, scope), ids).orderBy('finding_id');
    const revisions = rows.map((before) => {
      // What was due before the edit, such as an expiry or a breach, is announced before it.
      const current = project(before, rules, now);
      const edited = { ...current.finding };
      const done = edit(edited, now) ?? [];
      const { finding: after, happenings } = project(edited, rules, now);
      return { before, after, happenings: [current.happenings, done, happenings].flat() };
    });
    await saveOverlays(worklist, revisions);
    await worklist.announce(revisions.flatMap(({ happenings }) => happenings));
    return rows.map((row) => row.finding_id);
  });
}
