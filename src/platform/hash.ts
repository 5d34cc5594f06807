import { createHash } from 'node:crypto';

/** SHA-256 of the parts, in hex. Parts cannot run into each other. */
export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}
