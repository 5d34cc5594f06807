import { accessSync, constants, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import {
  type ChartFile,
  type ChartRenderer,
  RELEASE_NAME,
  RELEASE_NAMESPACE,
  type Rendering,
} from '../../engines/iac/helm/renderer.js';
import { errorCode } from '../platform/errors.js';
import { temporaryFolder } from '../platform/files.js';

export interface HelmLimits {
  timeMs: number;
  outputBytes: number;
}

const LIMITS: HelmLimits = { timeMs: 20_000, outputBytes: 32 * 1024 * 1024 };
const IS_WINDOWS = process.platform === 'win32';
/**
 * A template can ask for any amount of memory. Go commits it inside space that it has reserved, which can slip
 * past the limit on data once, so the address space is limited too; helm itself reserves 1.4 GB of that.
 * The limit on processor time ends a helm whose parent was killed.
 */
const ULIMITS = ['-d 786432', '-v 3145728', '-t 60', '-c 0'];
const CONFINED = `${ULIMITS.map((limit) => `ulimit ${limit} 2>/dev/null;`).join(' ')} exec "$0" "$@"`;
/** Each thread reserves address space too. */
const FEW_THREADS = { GOMAXPROCS: '2', MALLOC_ARENA_MAX: '1' };
/** A values schema may refer to others by URL, and helm would fetch them. */
const NO_SCHEMAS = '--skip-schema-validation';

function isPlainPath(path: string): boolean {
  return path
    .split('/')
    .every((step) => !/^\.{0,2}$|[\\\0]/.test(step) && !(IS_WINDOWS && step.includes(':')));
}

async function writeChart(folder: string, files: ChartFile[]): Promise<void> {
  for (const { path, content } of files) {
    if (!isPlainPath(path) || /(?:^|\/)values\.schema\.json$/i.test(path)) continue;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content, { mode: 0o600 });
  }
}

async function runHelm(
  program: string,
  args: string[],
  home: string,
  limits: HelmLimits,
): Promise<Rendering> {
  const { execFile } = await import('node:child_process');
  const env = {
    HOME: home,
    KUBECONFIG: devNull,
    HELM_NO_PLUGINS: '1',
    HELM_PLUGINS: join(home, 'plugins'),
    ...FEW_THREADS,
  };
  const options = { cwd: home, env, timeout: limits.timeMs, maxBuffer: limits.outputBytes };
  const [file, words] = IS_WINDOWS ? [program, args] : ['/bin/sh', ['-c', CONFINED, program, ...args]];
  return new Promise((settle) => {
    const child = execFile(
      file,
      words,
      { ...options, killSignal: 'SIGKILL' },
      (error, manifests, complaint) => {
        if (!error) settle({ outcome: 'rendered', manifests });
        else if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') settle({ outcome: 'too_large' });
        else if (error.killed || error.signal === 'SIGXCPU') settle({ outcome: 'timed_out' });
        else if (/^(?:fatal error|runtime):.* memory/m.test(complaint)) settle({ outcome: 'too_large' });
        else if (error.code === 1 || error.code === 2) settle({ outcome: 'failed', complaint });
        else settle({ outcome: 'not_run' });
      },
    );
    child.stdin?.end();
  });
}

async function renderChart(
  program: string,
  limits: HelmLimits,
  files: ChartFile[],
  valuesFile: string | undefined,
): Promise<Rendering> {
  const home = await temporaryFolder('helm');
  try {
    await writeChart(join(home, 'chart'), files);
    const args = ['template', RELEASE_NAME, './chart', '--namespace', RELEASE_NAMESPACE];
    const values = files.find(({ path }) => path === valuesFile);
    if (values) {
      // Under a name of ours, because helm reads a comma or a URL in this argument.
      await writeFile(join(home, 'values.yaml'), values.content);
      args.push('--values', './values.yaml');
    }
    const rendering = await runHelm(program, [...args, NO_SCHEMAS], home, limits);
    // Helm before 3.16 lacks the flag. Schemas were left out above, but a packed subchart may still hold one.
    const isOldHelm = rendering.outcome === 'failed' && rendering.complaint.startsWith('Error: unknown flag');
    if (!isOldHelm || files.some(({ path }) => /(?:^|\/)charts\/[^/]+\.tgz$/i.test(path))) return rendering;
    return await runHelm(program, args, home, limits);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

/** The path, size and time of a program: running it to ask for its version would slow every scan. */
function identityOf(program: string): string | undefined {
  try {
    const stats = statSync(program, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    accessSync(program, constants.X_OK);
    return `${program} ${stats.size} ${stats.mtimeMs}`;
  } catch {
    return undefined;
  }
}

/** The helm that `SCANFARM_HELM` names, or else the first on the PATH. */
export async function findHelm(
  { SCANFARM_HELM, PATH = '' }: NodeJS.ProcessEnv = process.env,
  limits: HelmLimits = LIMITS,
): Promise<ChartRenderer | undefined> {
  // A relative entry of the PATH could name a program in the repository being scanned.
  const folders = PATH.split(delimiter).filter((folder) => isAbsolute(folder));
  const onPath = folders.map((folder) => join(folder, IS_WINDOWS ? 'helm.exe' : 'helm'));
  for (const program of SCANFARM_HELM ? [resolve(SCANFARM_HELM)] : onPath) {
    const version = identityOf(program);
    if (version) return { version, render: (files, values) => renderChart(program, limits, files, values) };
  }
  return undefined;
}
