import { warn } from '../terminal.js';

const GAPS_WARNED = 10;

export interface NamedGap {
  path: string;
  reason: string;
  repo?: string;
}

/** One line for each file and cause, though several engines may have met it, and no more than `most`. */
export function gapLines(gaps: NamedGap[], most: number, showRepo: boolean = false): string[] {
  const lines = [
    ...new Set(
      gaps.map(({ repo, path, reason }) => `${showRepo ? `${repo} ` : ''}${path || '.'}: ${reason}`),
    ),
  ];
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most), `and ${lines.length - most} more gaps; the JSON format lists them`];
}

export function warnOfGaps(gaps: NamedGap[]): void {
  for (const line of gapLines(gaps, GAPS_WARNED)) warn(line);
}
