import { HOUR } from '../src/platform/duration.js';
import type { Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';

/** The embedded database has no background processes. A checkpoint keeps the restart after a kill short. */
export function vacuum({ sql }: Platform): Schedule {
  return {
    name: 'vacuum',
    everyMs: HOUR,
    async run() {
      await sql.raw('vacuum analyze');
      await sql.raw('checkpoint');
    },
  };
}
