import { join } from 'node:path';
import { Mirror, Upkeep } from '../feeds/index.js';
import { hashOf } from '../platform/hash.js';
import type { Settings } from '../platform/settings.js';

/** The mirror of `scanfarm scan`. Each `--advisories` folder gets its own, so that none vouches for another. */
export function localUpkeep(settings: Settings): Upkeep {
  const folder = settings.SCANFARM_ADVISORIES;
  const name = folder ? `advisories-${hashOf(folder).slice(0, 16)}` : 'advisories';
  return new Upkeep(new Mirror(join(settings.SCANFARM_CACHE_DIR, name)), settings);
}
