import type { Platform } from '../../platform/platform.js';
import type { Api } from '../../platform/server/api.js';
import type { ReadEstate } from '../reads/estate.js';
import { reportRoutes } from './reports.js';
import { triageRoutes } from './triage.js';
import { worklistRoutes } from './worklist.js';

export function findingRoutes(api: Api, platform: Platform, readEstate: ReadEstate): void {
  worklistRoutes(api, platform);
  triageRoutes(api, platform);
  reportRoutes(api, platform, readEstate);
}
