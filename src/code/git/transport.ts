import type { Access } from '../../scanning/index.js';

/** A way to reach a tenant's remote, open for the length of one job. */
export interface Transport {
  access: Access;
  close(): Promise<void> | void;
}

export function isSshKey(secret: string): boolean {
  return /-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(secret);
}
