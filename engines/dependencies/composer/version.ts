import { compareNumerals, isNumeral } from '../version-parts.js';

/** Stands for any number, and ties with each. */
const ANY_NUMBER = '#';
/** Oldest first, matched by how a part starts. Other words, `BETA` among them, tie and come first. */
const STABILITIES = ['dev', 'a', 'b', 'rc', ANY_NUMBER, 'p'];

function partsOf(version: string): string[] {
  const spelled = version.trim().replace(/^v/i, '').replaceAll('RC', 'rc');
  const [withoutMetadata = ''] = spelled.split('+', 1);
  return withoutMetadata.match(/\d+|[a-z]+|#/gi) ?? [];
}

function rankOf(part: string): number {
  const word = isNumeral(part) ? ANY_NUMBER : part;
  return STABILITIES.findIndex((stability) => word.startsWith(stability));
}

function comparePart(a: string | undefined, b: string | undefined): number {
  if (a === undefined && isNumeral(b ?? '')) return -1;
  if (b === undefined && isNumeral(a ?? '')) return 1;
  const [left, right] = [a ?? ANY_NUMBER, b ?? ANY_NUMBER];
  if (isNumeral(left) && isNumeral(right)) return compareNumerals(left, right);
  return Math.sign(rankOf(left) - rankOf(right));
}

/** The order of PHP's `version_compare`, which OSV uses for Packagist. There, `1.0` comes before `1.0.0`. */
export function compareComposer(a: string, b: string): number {
  const [left, right] = [partsOf(a), partsOf(b)];
  for (let at = 0; at < Math.max(left.length, right.length); at += 1) {
    const order = comparePart(left[at], right[at]);
    if (order !== 0) return order;
  }
  return 0;
}
