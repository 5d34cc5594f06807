import { compareNumerals, compareParts, compareReleases, compareText, isNumeral } from './version-parts.js';

interface Semver {
  release: string[];
  prerelease: string[];
}

/** Lenient: any count of numbers is a release, and whatever follows them is a prerelease. */
function parse(text: string): Semver {
  const [version = ''] = text.trim().replace(/^=?v?/i, '').split('+', 1);
  const [release = ''] = /^[\d.]*/.exec(version) ?? [];
  const prerelease = version.slice(release.length).replace(/^-/, '');
  return { release: release.split('.'), prerelease: prerelease === '' ? [] : prerelease.split('.') };
}

function compareIdentifiers(a: string, b: string): number {
  if (isNumeral(a)) return isNumeral(b) ? compareNumerals(a, b) : -1;
  return isNumeral(b) ? 1 : compareText(a, b);
}

function comparePrereleases(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return Math.sign(b.length - a.length);
  return compareParts(a, b, compareIdentifiers);
}

/** Semantic Versioning 2.0. To it, Go's pseudo-versions are prereleases and `+incompatible` is metadata. */
export function compareSemver(a: string, b: string): number {
  const [left, right] = [parse(a), parse(b)];
  return (
    compareReleases(left.release, right.release) || comparePrereleases(left.prerelease, right.prerelease)
  );
}
