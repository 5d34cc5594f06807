import type { z } from 'zod';
import { Unreadable } from '../tree.js';

/** Deeper JSON or XML is refused; real manifests stay under 50. */
export const MAX_NESTING = 200;
const PLAIN_KEY = /^[\w@/.-]{0,80}$/;

/** A file being parsed, and what to tell its owner if it is broken: `regenerate it with npm install`. */
export interface Source {
  path: string;
  text: string;
  advice: string;
}

export function broken({ path, advice }: Source, cause: string): Unreadable {
  return new Unreadable(path, `${cause}; ${advice}`);
}

export function refuseConflicts(source: Source): void {
  const marker = /^<{7} /m.exec(source.text);
  if (!marker) return;
  const line = source.text.slice(0, marker.index).split('\n').length;
  throw broken(source, `there is a merge conflict at line ${line}`);
}

/** Checks parsed data against the format's schema, naming the first field that does not fit. */
export function conform<Shape>(source: Source, schema: z.ZodType<Shape>, data: unknown): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  // A key can be a URL that holds a token.
  const steps = (issue?.path ?? [])
    .slice(0, 6)
    .map((step) => (PLAIN_KEY.test(String(step)) ? String(step) : '…'));
  const field = steps.join('.') || 'the top level';
  throw broken(source, `${field} does not have the expected form`);
}
