import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Failure } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import type { Supervision } from '../platform/jobs/kind.js';
import type { Settings } from '../platform/settings.js';
import {
  ifGitFails,
  parseRemoteUrl,
  refName,
  runGit,
  type SnapshotSource,
  withClone,
} from '../scanning/index.js';

/** What `scanfarm scan` was pointed at. */
export interface Target {
  name: string;
  /** The real path or the URL, without credentials. */
  identity: string;
  open<Result>(supervision: Supervision, use: (source: SnapshotSource) => Promise<Result>): Promise<Result>;
}

/** `owner/name` from the last two parts of a URL or path. */
export function nameFromUrl(url: string): string {
  const parts = url.replace(/(?:\/?\.git)?\/?$/, '').split(/[/:]/);
  return parts.filter(Boolean).slice(-2).join('/');
}

async function commitIn(folder: string, ref: string): Promise<SnapshotSource> {
  const ask = async (...args: string[]): Promise<string | undefined> =>
    (await runGit(['-C', folder, 'rev-parse', ...args]).catch(ifGitFails))?.replace(/\n$/, '');
  const gitDir = await ask('--absolute-git-dir');
  if (!gitDir)
    throw new Failure(
      'invalid_target',
      `--ref needs a git repository that you own, and ${folder} is not one`,
    );
  if (await ask('--show-prefix'))
    throw new Failure('invalid_target', '--ref scans a whole repository; give its top folder');
  const commit = await ask('--verify', '--quiet', `${ref}^{commit}`);
  if (!commit)
    throw new Failure('invalid_target', `the repository has no branch, tag or commit named ${ref}`);
  return { gitDir, commit };
}

function folderTarget(folder: string, ref: string | undefined): Target {
  return {
    name: basename(folder),
    identity: folder,
    open: async (_supervision, use) => use(ref ? await commitIn(folder, ref) : { folder }),
  };
}

/** Here the user is the operator: any address is allowed, and their own git credentials and settings apply. */
function remoteTarget(text: string, ref: string | undefined, settings: Settings): Target {
  const [, scheme = '', login = '', rest = text] = /^(https?:\/\/)([^/@]*)@(.*)$/i.exec(text) ?? [];
  const { url } = parseRemoteUrl(scheme + rest);
  if (ref && !refName.safeParse(ref).success)
    throw new Failure('invalid_target', '--ref must be a branch, a tag or a commit id');
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$/.test(name),
  );
  const environment = { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: 'https:http:ssh:file' };
  // A token in the URL reaches git through its environment, not its arguments.
  const config: [string, string][] = login
    ? [[`url.${url.replace('://', () => `://${login}@`)}.insteadOf`, url]]
    : [];
  const access = { url, environment, config, secrets: login.split(':').slice(-1) };
  const home = join(settings.SCANFARM_CACHE_DIR, 'clones', hashOf(url).slice(0, 32));
  return {
    name: nameFromUrl(url),
    identity: url,
    open: ({ signal, report }, use) =>
      withClone(
        home,
        { access, maxBytes: settings.SCANFARM_MAX_REPO_MB * 2 ** 20, signal },
        async (clone) => {
          report({ phase: 'fetching' });
          const head = ref ? undefined : await clone.head();
          const commit = ref ? await clone.fetch(ref) : head && (await clone.fetchHead(head));
          return use({ gitDir: clone.gitDir, commit });
        },
      ),
  };
}

export async function resolveTarget(
  text: string,
  ref: string | undefined,
  settings: Settings,
): Promise<Target> {
  if (ref?.startsWith('-'))
    throw new Failure('invalid_target', '--ref must be a branch, a tag or a commit id');
  const status = await stat(text).catch(() => undefined);
  if (status?.isDirectory()) {
    // A bare repository has no files as it stands, and would look clean.
    const isBare = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(text, name)));
    return folderTarget(await realpath(text), ref ?? (isBare ? 'HEAD' : undefined));
  }
  if (status) throw new Failure('invalid_target', `${text} is a file; give the folder that holds it`);
  if (text.includes(':')) return remoteTarget(text, ref, settings);
  throw new Failure('invalid_target', `${text} is neither a folder nor a git URL`);
}
