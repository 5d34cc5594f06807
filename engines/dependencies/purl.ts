import { canonicalName, type Ecosystem } from './ecosystem.js';

const TYPES: Record<Ecosystem, string> = {
  npm: 'npm',
  PyPI: 'pypi',
  Go: 'golang',
  'crates.io': 'cargo',
  Maven: 'maven',
  RubyGems: 'gem',
  Packagist: 'composer',
  NuGet: 'nuget',
  SwiftURL: 'swift',
  CocoaPods: 'cocoapods',
};

function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** Built here because the library refuses what real projects hold: capitals in npm names, Swift without a version. */
export function purlOf(ecosystem: Ecosystem, name: string, version: string | undefined): string {
  let [path, subpath] = [name, ''];
  if (ecosystem === 'Maven') path = name.replace(':', '/');
  if (ecosystem === 'PyPI' || ecosystem === 'Packagist') path = canonicalName(ecosystem, name);
  if (ecosystem === 'CocoaPods' && name.includes('/')) {
    path = name.slice(0, name.indexOf('/'));
    subpath = `#${encodePath(name.slice(path.length + 1))}`;
  }
  const at = version === undefined ? '' : `@${encodeURIComponent(version).replaceAll('%3A', ':')}`;
  return `pkg:${TYPES[ecosystem]}/${encodePath(path)}${at}${subpath}`;
}
