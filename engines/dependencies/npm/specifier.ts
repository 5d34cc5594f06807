import semver from 'semver';

const ARCHIVE = /\.(?:tgz|tar\.gz|tar)$/;
const MAX_RANGE_LENGTH = 256;

/** Splits `@scope/name@rest` at the first `@` after the name. */
export function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** The package and range behind `"alias": "npm:name@range"`. Anything else is returned as it is. */
export function withoutAlias(name: string, specifier: string): [name: string, range: string] {
  if (!specifier.startsWith('npm:')) return [name, specifier];
  const target = specifier.slice('npm:'.length);
  const [realName, range] = splitName(target);
  // Yarn writes `npm:` before a bare range or tag too.
  return range !== '' || (target.startsWith('@') && target.includes('/'))
    ? [realName, range]
    : [name, target];
}

/** True for a folder of the project. An archive on disk is somebody's release, so it does not count. */
export function isLocal(specifier: string): boolean {
  if (/^(?:workspace|link|portal|root):/.test(specifier)) return true;
  return /^(?:file:|\.{1,2}(?:\/|$)|~?\/)/.test(specifier) && !ARCHIVE.test(specifier);
}

/** The version that a specifier pins, or that the name of its archive states. */
export function exactVersion(specifier: string): string | undefined {
  const [location = ''] = specifier.split(/[?#]/, 1);
  if (!ARCHIVE.test(location)) return semver.clean(specifier.slice(0, MAX_RANGE_LENGTH)) ?? undefined;
  const file = location.slice(location.lastIndexOf('/') + 1).slice(0, MAX_RANGE_LENGTH);
  return semver.valid(/-(\d+\.\d+\.\d.*)$/.exec(file.replace(ARCHIVE, ''))?.[1]) ?? undefined;
}

/** False only when both are semantic and the version lies outside the range. */
export function mayMeet(version: string | undefined, range: string): boolean {
  if (range.length > MAX_RANGE_LENGTH || version === undefined) return true;
  if (!semver.valid(version) || !semver.validRange(range)) return true;
  return semver.satisfies(version, range, { includePrerelease: true });
}
