import type { Settings } from '../platform/settings.js';

export interface Roles {
  /** `health` answers only /healthz and /readyz. */
  http: 'api' | 'health' | 'none';
  /** Absent for a process that takes no jobs. */
  queues?: string[] | 'all';
  wantsNewOwnerKey?: boolean;
}

export interface Farm {
  url: string | undefined;
  /** Drains, then closes everything. */
  stop: () => Promise<void>;
}

/** The composition root hands this to the commands that run a farm. */
export type StartFarm = (settings: Settings, roles: Roles) => Promise<Farm>;
