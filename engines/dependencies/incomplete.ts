import type { Source } from '../core/formats/shape.js';
import type { Unread } from './reader.js';

/**
 * The gap for a lockfile that parses but lacks a part, or none when there is no cause.
 * Refusing such a file would hide the flaws of the packages that it does list.
 */
export function incomplete({ advice }: Source, cause: string | undefined): Unread {
  return cause === undefined ? [] : [{ reason: `${cause}; ${advice}`, lostPackages: true }];
}
