import { compareComposer } from './composer/version.js';
import type { Ecosystem, VersionOrder } from './ecosystem.js';
import { compareMaven } from './maven/version.js';
import { compareNuget } from './nuget/version.js';
import { comparePython } from './python/version.js';
import { compareGem } from './ruby/version.js';
import { compareSemver } from './semver.js';

/** For OSV ranges of type SEMVER, whatever their ecosystem. */
export { compareSemver };

export const VERSION_ORDERS: Record<Ecosystem, VersionOrder> = {
  npm: compareSemver,
  PyPI: comparePython,
  Go: compareSemver,
  'crates.io': compareSemver,
  Maven: compareMaven,
  RubyGems: compareGem,
  Packagist: compareComposer,
  NuGet: compareNuget,
  SwiftURL: compareSemver,
  CocoaPods: compareGem,
};
