import type { Severity } from '../../core/observation.js';
import { folderOf } from '../../core/paths.js';

/** What a file is for, where its path says that it is not what runs in production. */
export type Purpose = 'test data' | 'tests' | 'development' | 'example';

const TEST_DATA = /(?:^|\/)(?:test[-_]?data|__fixtures__|__snapshots__|(?:tests?|spec)\/fixtures)\//i;
const TESTS = /(?:^|[/._-])(?:tests?|testing|e2e|cypress|playwright|benchmarks?)(?:$|[/._-])/i;
const DEVELOPMENT = /(?:^|[/._-])(?:dev|develop|development|devcontainer|gitpod|local|ci)(?:$|[/._-])/i;
const EXAMPLE = /(?:^|[/._-])(?:examples?|samples?|docs?|documentation)(?:$|[/._-])/i;
/** Here `test` names a cluster that people run, and not a suite. */
const ENVIRONMENT =
  /(?:^|\/)(?:overlays?|envs?|environments?|clusters?|stages?|namespaces?|k8s|kubernetes|manifests|deploy(?:ments?)?)\/(?:[^/]*[._-])?test/i;
const CHART_TEST = /(?:^|\/)templates\/tests?\//;

/** `checks` is the folder of checks that the file fails. A workflow runs with real secrets, whatever it tests. */
export function purposeOf(checks: string, path: string, unit: string): Purpose | undefined {
  if (TEST_DATA.test(path) && TEST_DATA.test(unit)) return 'test data';
  if (checks === 'workflows') return undefined;
  const isCluster = checks === 'kubernetes';
  // A manifest is named after what it deploys, whereas `Dockerfile.dev` is named after its use.
  const names = [path, unit].map((each) => (isCluster ? folderOf(each) : each));
  const allSay = (words: RegExp): boolean => names.every((name) => words.test(name));
  if (CHART_TEST.test(path) || (allSay(TESTS) && !(isCluster && ENVIRONMENT.test(folderOf(path)))))
    return 'tests';
  if (!isCluster && allSay(DEVELOPMENT)) return 'development';
  // `compose.example.yml` is what its readers deploy.
  return [path, unit].every((each) => EXAMPLE.test(folderOf(each))) ? 'example' : undefined;
}

/** Nobody hardens what is thrown away. A grave fault still counts in an example, which people copy. */
export function severityFor(purpose: Purpose, severity: Severity): Severity {
  if (purpose === 'test data' || (severity !== 'HIGH' && severity !== 'CRITICAL')) return 'INFO';
  return purpose === 'example' ? severity : 'LOW';
}
