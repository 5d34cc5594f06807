import type { Declaration, Reading, Unread } from './reader.js';

type Request = Pick<Declaration, 'name' | 'version' | 'path' | 'line' | 'dev'>;

const LINES_SHOWN = 5;

/** A package that a manifest asks for. A manifest records no edges. */
export function requested({ name, version, path, line, dev }: Request): Declaration {
  const id = `${name}@${version ?? ''} ${path ?? ''}:${line}`;
  return { id, name, version, ...(path !== undefined && { path }), line, direct: true, dev, requires: [] };
}

/** The reading of a manifest that no lockfile covers. With no dependencies, nothing is left unchecked. */
export function unlockedReading(
  declarations: Declaration[],
  unlocked: NonNullable<Reading['unlocked']>,
  unread: Unread = [],
): Reading {
  return { declarations, unread, ...(declarations.length > 0 && { unlocked }) };
}

/** Reports declarations whose package is not known. It gives lines only: their text may hold a credential. */
export function unevaluated(path: string, lines: number[], advice: string): Unread {
  const distinct = [...new Set(lines)];
  if (distinct.length === 0) return [];
  const more = distinct.length > LINES_SHOWN ? ` and ${distinct.length - LINES_SHOWN} more` : '';
  const place = `${distinct.length > 1 ? 'lines' : 'line'} ${distinct.slice(0, LINES_SHOWN).join(', ')}${more}`;
  return [{ path, reason: `the dependency at ${place} cannot be evaluated; ${advice}` }];
}
