import type { Analyzer } from '../core/analyzer.js';
import { analyzerFor } from './analyzer.js';
import { dockerfile } from './readers/dockerfile.js';
import { globalJson, msbuildProject } from './readers/dotnet.js';
import { gemfile } from './readers/gemfile.js';
import { goMod } from './readers/go-mod.js';
import { gradleBuild } from './readers/gradle.js';
import { composerJson, packageJson } from './readers/json-manifests.js';
import { pom } from './readers/pom.js';
import { pipfile, pyproject } from './readers/python-projects.js';
import { mise, toolVersions } from './readers/tool-lists.js';
import { runtimeTxt, sdkmanrc, VERSION_FILES } from './readers/version-files.js';
import type { RuntimeUse } from './use.js';

export { type Cycle, parseCycles } from './cycles.js';
export { judgeRuntimes } from './judge.js';
export { EOL_PRODUCTS } from './products.js';
export type { RuntimeUse };

export const EOL_ANALYZERS: Analyzer<RuntimeUse>[] = [
  ...VERSION_FILES,
  runtimeTxt,
  sdkmanrc,
  toolVersions,
  mise,
  globalJson,
  packageJson,
  composerJson,
  pyproject,
  pipfile,
  goMod,
  pom,
  gradleBuild,
  gemfile,
  msbuildProject,
  dockerfile,
].map(analyzerFor);
