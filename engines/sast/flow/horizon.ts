import type { Definition } from './modules/definition.js';
import type { Run } from './state.js';
import { isShort } from './suspicion.js';

/** So many files away from the unit, a call is always followed. */
const NEAR_FILES = 2;
/** Farther out, only while the files on the way hold less than this much text. */
const MAX_TEXT_ON_THE_WAY = 30_000;

/**
 * How many files lie between the unit and a function, its own included; 0 while they are all small. Each long
 * function of a large code base calls many more, so that the work would grow with the repository.
 */
export function distanceTo(run: Run, { file }: Definition): number {
  const files = new Set([...run.stack.map((each) => each.file), file]);
  files.delete(run.unit);
  let length = 0;
  for (const each of files) length += each.text.length;
  return length < MAX_TEXT_ON_THE_WAY ? 0 : files.size;
}

export function isBeyondHorizon(distance: number, { node }: Definition): boolean {
  return distance > NEAR_FILES + Number(isShort(node));
}
