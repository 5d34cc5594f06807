import type { Analyzer } from '../core/analyzer.js';
import { engineDigest } from '../core/shipped/digest.js';
import { isInstalledCopy, nameOf } from '../core/paths.js';

/** Files that list dependencies in a format with no reader, and the tool that writes each. */
const TOOLS = new Map([
  ['build.sbt', 'sbt'],
  ['cabal.project.freeze', 'Cabal'],
  ['cartfile.resolved', 'Carthage'],
  ['conan.lock', 'Conan'],
  ['conda-lock.yml', 'conda'],
  ['deno.lock', 'Deno'],
  ['deps.edn', 'Clojure'],
  ['glide.lock', 'Glide'],
  ['gopkg.lock', 'dep'],
  ['ivy.xml', 'Ivy'],
  ['maven_install.json', 'Bazel'],
  ['mix.lock', 'Mix'],
  ['paket.lock', 'Paket'],
  ['pdm.lock', 'PDM'],
  ['pixi.lock', 'Pixi'],
  ['project.clj', 'Leiningen'],
  ['pubspec.lock', 'pub'],
  ['pylock.toml', 'pylock'],
  ['rebar.lock', 'Rebar'],
  ['renv.lock', 'renv'],
  ['stack.yaml.lock', 'Stack'],
  ['vcpkg.json', 'vcpkg'],
]);

/** Without this, a project that uses only such a tool would look clean. */
export const unsupportedFormats: Analyzer<never> = {
  id: 'unsupported-format',
  engine: 'dependencies',
  get digest() {
    return engineDigest('dependencies');
  },
  units: (tree) => tree.list(`**/{${[...TOOLS.keys()].join(',')}}`).filter((path) => !isInstalledCopy(path)),
  async analyze(path) {
    const reason = `scanfarm cannot read ${TOOLS.get(nameOf(path).toLowerCase())} files, so its packages were not checked`;
    return {
      facts: [],
      gaps: [{ engine: 'dependencies', path, code: 'unsupported_format', reason, holds: [] }],
    };
  },
};
