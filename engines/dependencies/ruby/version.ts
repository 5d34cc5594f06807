import { compareParts, compareWordsFirst, dropTrailingZeros, isNumeral } from '../version-parts.js';

function segmentsOf(version: string): string[] {
  const segments: string[] = version.replaceAll('-', '.pre.').match(/\d+|[a-z]+/gi) ?? [];
  const firstWord = segments.findIndex((segment) => !isNumeral(segment));
  if (firstWord === -1) return segments;
  // Zeros before the first word do not count: 1.0.0.rc1 is 1.rc1.
  const release = segments.slice(0, firstWord);
  dropTrailingZeros(release);
  return release.concat(segments.slice(firstWord));
}

/** The order of `Gem::Version`, where any word makes a prerelease. */
export function compareGem(a: string, b: string): number {
  return compareParts(segmentsOf(a), segmentsOf(b), compareWordsFirst, '0');
}
