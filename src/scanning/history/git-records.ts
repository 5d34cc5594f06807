import { once } from 'node:events';
import { devNull } from 'node:os';
import { errorCode, Failure } from '../../platform/errors.js';
import { GitError, isolatedEnvironment, spawnGit } from '../git/run.js';

export interface Repository {
  gitDir: string;
  signal?: AbortSignal | undefined;
}

interface Options {
  input?: string[];
  separator?: string;
  /** git stops rather than allocate more at once. */
  allocationLimit?: string;
}

/**
 * Streams the output of one git command as records. Only plumbing is run, which starts no pager, text
 * converter, diff driver or signature check, whatever the repository's configuration says.
 * Throws `GitError`, or the signal's reason.
 */
export async function* gitRecords(
  { gitDir, signal }: Repository,
  args: string[],
  { input = [], separator = '\n', allocationLimit }: Options = {},
): AsyncGenerator<string> {
  signal?.throwIfAborted();
  // A graft could hide a commit's real parents.
  const environment = { ...isolatedEnvironment(), GIT_GRAFT_FILE: devNull, GIT_ALLOC_LIMIT: allocationLimit };
  const child = spawnGit([`--git-dir=${gitDir}`, '--no-pager', ...args], { environment });
  const kill = (): void => void child.kill('SIGKILL');
  const failure = once(child, 'close').then(
    () => undefined,
    (error: unknown) => error,
  );
  signal?.addEventListener('abort', kill);
  child.stderr.resume();
  child.stdin.on('error', () => {}).end(input.map((line) => `${line}\n`).join(''));
  try {
    let rest = '';
    for await (const chunk of child.stdout.setEncoding('utf8')) {
      const records = (rest + String(chunk)).split(separator);
      rest = records.pop() ?? '';
      yield* records;
    }
    if (errorCode(await failure) === 'ENOENT')
      throw new Failure('git_missing', 'git is not installed, or not on the PATH');
    signal?.throwIfAborted();
    if (child.exitCode !== 0) throw new GitError('');
  } finally {
    signal?.removeEventListener('abort', kill);
    kill();
  }
}
