import { readFile, realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure } from '../../platform/errors.js';
import { ifMissing, isInside } from '../../platform/files.js';
import { isolatedEnvironment } from '../../scanning/index.js';
import type { Transport } from './transport.js';

// The operator vouches for the folder, so it may belong to another user, as a mounted volume does.
const UPLOAD_PACK = "--upload-pack=git -c 'safe.directory=*' upload-pack --strict";

function outside(): Failure {
  return new Failure(
    'address_not_allowed',
    'a file:// repository must lie within the folder in SCANFARM_LOCAL_REPOS',
  );
}

/** Gives the path with its links resolved, where it exists on this machine. */
export async function checkLocalPath(path: string, root: string | undefined): Promise<string> {
  if (!root) throw outside();
  const realRoot = (await realpath(root).catch(ifMissing)) ?? root;
  const real = await realpath(path).catch(() => undefined);
  const isAllowed = real ? isInside(realRoot, real) : isInside(root, path) || isInside(realRoot, path);
  if (!isAllowed) throw outside();
  return real ?? path;
}

async function pointerIn(file: string): Promise<string | undefined> {
  const status = await stat(file).catch(ifMissing);
  return status?.isFile() && status.size < 65_536 ? (await readFile(file, 'utf8')).trim() : undefined;
}

/** A repository can keep its data elsewhere in several ways. Each such place must be allowed too. */
async function checkedGitDir(path: string, root: string | undefined): Promise<string> {
  const folder = await checkLocalPath(path, root);
  const dotGit = join(folder, '.git');
  const pointer = (await pointerIn(dotGit))?.replace(/^gitdir: /, '');
  const own = (await stat(dotGit).catch(ifMissing)) ? dotGit : folder;
  const gitDir = await checkLocalPath(pointer ? resolve(folder, pointer) : own, root);
  const shared = await checkLocalPath(
    resolve(gitDir, (await pointerIn(join(gitDir, 'commondir'))) ?? '.'),
    root,
  );
  const objects = await checkLocalPath(join(shared, 'objects'), root);
  await checkLocalPath(join(objects, 'pack'), root);
  if (await stat(join(objects, 'info', 'alternates')).catch(ifMissing)) {
    throw new Failure(
      'fetch_failed',
      'the repository borrows objects from another one; clone it with --dissociate',
    );
  }
  return gitDir;
}

export async function fileTransport(path: string, root: string | undefined): Promise<Transport> {
  const url = pathToFileURL(await checkedGitDir(path, root)).href;
  const environment = { ...isolatedEnvironment(), GIT_ALLOW_PROTOCOL: 'file' };
  return { access: { url, environment, flags: [UPLOAD_PACK] }, close() {} };
}
