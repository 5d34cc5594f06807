import { DAY } from './duration.js';

/** The time that tokens, limits, deadlines and retention go by. Job leases go by the database's. */
export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

export function after(start: Date, ms: number): Date {
  return new Date(start.getTime() + ms);
}

/** The date in UTC, so many days before the time. */
export function dayOf(time: Date, daysBefore: number = 0): string {
  return after(time, -daysBefore * DAY)
    .toISOString()
    .slice(0, 10);
}
