import { z } from 'zod';
import { time } from '../../platform/server/api.js';
import { findingSummary } from '../finding.js';
import { JOURNALED } from '../happenings.js';
import { withIds } from '../overlays.js';
import { present } from '../present.js';
import type { FindingRow } from '../row.js';
import type { View } from './filters.js';

export const changesAnswer = z.array(
  findingSummary
    .extend({ change: z.enum(JOURNALED), actor: z.string().nullable(), at: time })
    .meta({ id: 'Change' }),
);
type Change = z.output<typeof changesAnswer>[number];

/** Newest first, each with its finding as that is now. */
export async function recentChanges({ sql, scope, now }: View, limit: number): Promise<Change[]> {
  const changes: Pick<Change, 'finding_id' | 'change' | 'actor' | 'at'>[] = await sql('finding_changes')
    .where(scope)
    .orderBy('id', 'desc')
    .limit(limit)
    .select('finding_id', 'change', 'actor', 'at');
  const rows: FindingRow[] = await withIds(
    sql('findings').where(scope),
    changes.map((change) => change.finding_id),
  );
  const findings = new Map(rows.map((row) => [row.finding_id, present(row, now)]));
  return changes.flatMap((change) => {
    const finding = findings.get(change.finding_id);
    return finding ? { ...finding, ...change } : [];
  });
}
