import { z } from 'zod';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** Text such as `90s`, `6h` or `1h30m`. */
export const durationText = z
  .string()
  .regex(/^(?:\d{1,6}(?:ms|[smhd])){1,4}$/, 'must be a duration such as 30s, 15m, 6h or 7d');

export function millisecondsOf(text: string): number {
  const parts = [...text.matchAll(/(\d+)(ms|[smhd])/g)];
  return parts.reduce((total, [, count, unit = '']) => total + Number(count) * (UNITS[unit] ?? 0), 0);
}
