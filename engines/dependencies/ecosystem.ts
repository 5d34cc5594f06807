/** Named as OSV names them. OSV has no CocoaPods advisories, so pods are listed but never matched. */
export const ECOSYSTEMS = [
  'npm',
  'PyPI',
  'Go',
  'crates.io',
  'Maven',
  'RubyGems',
  'Packagist',
  'NuGet',
  'SwiftURL',
  'CocoaPods',
] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** Negative when `a` is older. It accepts any text and never throws. */
export type VersionOrder = (a: string, b: string) => number;

/** A Swift package is named by its repository: `github.com/vapor/vapor`, however the URL was written. */
export function swiftName(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^[^/]*@/, '')
    .replace(/^([^/:]+):(?:\d+\/)?/, '$1/')
    .replace(/(?:\.git)?\/?$/i, '');
}

/** One spelling for all the names that a registry takes for the same package. */
export function canonicalName(ecosystem: Ecosystem, name: string): string {
  switch (ecosystem) {
    case 'PyPI':
      return name.toLowerCase().replace(/[-_.]+/g, '-');
    case 'crates.io':
      return name.toLowerCase().replaceAll('_', '-');
    case 'SwiftURL':
      return swiftName(name).toLowerCase();
    case 'NuGet':
    case 'Packagist':
      return name.toLowerCase();
    default:
      return name;
  }
}
