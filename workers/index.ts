import type { Handler, Schedule } from '../src/platform/jobs/kind.js';
import type { Platform } from '../src/platform/platform.js';
import type { AnalysisPool } from '../src/scanning/index.js';
import { rematchRepository } from './rematch-repository.js';
import { scanRepository } from './scan-repository.js';
import { refreshConnections, sweepConnection } from './sweep-connection.js';
import { updateMirror, watchFeeds } from './update-feeds.js';
import { vacuum } from './vacuum.js';

export function allHandlers(platform: Platform, pool: AnalysisPool): Handler[] {
  return [
    scanRepository(platform, pool),
    rematchRepository(platform, pool),
    sweepConnection(platform),
    updateMirror(platform),
  ];
}

export function allSchedules(platform: Platform): Schedule[] {
  return [
    refreshConnections(platform),
    watchFeeds(platform),
    ...(platform.database.server.embedded ? [vacuum(platform)] : []),
  ];
}
