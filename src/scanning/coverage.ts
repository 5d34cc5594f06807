import { z } from 'zod';
import { ENGINES, type Gap } from '../../engines/core/gap.js';
import { Failure } from '../platform/errors.js';

export const gapAnswer = z.object({
  engine: z.enum(ENGINES),
  path: z.string(),
  reason: z.string(),
  code: z.string(),
});

export interface Coverage {
  scan_status: 'scanned' | 'partial';
  scan_limits: string[];
  gaps: z.infer<typeof gapAnswer>[];
}

/** How much of a repository was checked, as reports and the API say it. */
export function coverageOf(gaps: Gap[]): Coverage {
  return {
    scan_status: gaps.length === 0 ? 'scanned' : 'partial',
    scan_limits: [...new Set(gaps.map(({ code }) => code))].sort(),
    gaps: gaps.map(({ engine, path, reason, code }) => ({ engine, path, reason, code })),
  };
}

/** The farm stores nothing that was judged with stale advisories. */
export function refuseStale(gaps: Gap[]): void {
  const stale = gaps.find(({ code }) => code === 'mirror_stale');
  if (stale) throw new Failure(stale.code, stale.reason);
}
