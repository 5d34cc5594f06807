import { store } from './environment.js';
import { spend } from './frames.js';
import type { Frame } from './state.js';
import { type Mask, stepsOf, type Taints } from './taint.js';
import { cleaned, isTainted } from './value.js';

const TEXT_TYPE = /^(?:[Ss]tring|str|Path|File)$/;

/**
 * A path or address is usually checked in a normalized copy, and then used as it came. So the check also holds for
 * the variables that the copy was made from, where their type shows that they are one text and not a whole request.
 */
export function vetOrigins(frame: Frame, checked: Taints, rules: Mask): void {
  const { run, file, activation } = frame;
  const cleared = rules & run.set.locations & run.set.defaults;
  if (cleared === 0n) return;
  const earlier = new Set(checked.flatMap((taint) => stepsOf(taint.trace)));
  spend(run, activation.environment.values.size >> 3);
  for (const [variable, value] of activation.environment.values) {
    if (typeof variable === 'string' || !isTainted(value)) continue;
    const isOrigin = value.taints.every((taint) => earlier.has(taint.trace));
    if (isOrigin && file.names.typeNames(variable).some((type) => TEXT_TYPE.test(type)))
      store(run, activation.environment, variable, cleaned(value, cleared));
  }
}
