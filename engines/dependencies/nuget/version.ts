import { compareSemver } from '../semver.js';

/** Semantic Versioning with an optional fourth number, and labels that ignore case. */
export function compareNuget(a: string, b: string): number {
  return compareSemver(a.toLowerCase(), b.toLowerCase());
}
