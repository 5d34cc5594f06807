import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder } from '../../engines/core/paths.js';
import { Unreadable } from '../../engines/core/tree.js';
import { errorCode } from '../platform/errors.js';
import {
  blobIdOf,
  MAX_FILE_BYTES,
  MAX_FILES,
  refuseLfsPointer,
  type Snapshot,
  submodule,
  symbolicLink,
  tooLarge,
  tooManyFiles,
} from './snapshot.js';

/** Version control's own data, and installed copies that no engine reads. */
const SKIPPED_FOLDERS = new Set(['.git', '.hg', '.svn', 'node_modules']);

function refused(path: string, error: unknown): Unreadable {
  if (errorCode(error) === 'ELOOP') return symbolicLink(path);
  return new Unreadable(path, `the system would not let it be read (${errorCode(error) ?? 'unknown error'})`);
}

function walk(root: string): Pick<Snapshot, 'paths' | 'unlisted'> & { empty: Set<string> } {
  const found = { paths: [] as string[], unlisted: [] as Unreadable[], empty: new Set<string>() };
  const pending = [''];
  for (const folder of pending) {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      found.unlisted.push(refused(folder, error));
      continue;
    }
    if (entries.length === 0) found.empty.add(folder);
    for (const entry of entries.filter(({ name }) => !SKIPPED_FOLDERS.has(name))) {
      (entry.isDirectory() ? pending : found.paths).push(inFolder(folder, entry.name));
    }
    if (found.paths.length > MAX_FILES) return { ...found, unlisted: [...found.unlisted, tooManyFiles()] };
  }
  return found;
}

/** Opens without following a link, and without waiting on a pipe. */
function readPlainFile(root: string, path: string): Buffer {
  let fd: number | undefined;
  try {
    fd = openSync(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const status = fstatSync(fd);
    if (!status.isFile()) throw new Unreadable(path, 'it is not a regular file');
    if (status.size > MAX_FILE_BYTES) throw tooLarge(path);
    return readFileSync(fd);
  } catch (error) {
    throw error instanceof Unreadable ? error : refused(path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A submodule that was never checked out is an empty folder that `.gitmodules` names. */
function absentSubmodules(root: string, empty: Set<string>): Unreadable[] {
  try {
    const lines = readPlainFile(root, '.gitmodules').toString().split('\n');
    const paths = lines.flatMap((line) => /^path ?=(.*)$/.exec(line.trim())?.[1]?.trim() ?? []);
    return paths.filter((path) => empty.has(path)).map(submodule);
  } catch {
    return [];
  }
}

/** A folder as it stands, whether or not git knows its files. */
export function openFolder(root: string): Snapshot {
  const { paths, unlisted, empty } = walk(root);
  const known = new Set(paths);
  const ids = new Map<string, string>();

  function load(path: string): Buffer {
    const content = readPlainFile(root, path);
    const id = blobIdOf(content);
    if (id !== (ids.get(path) ?? id)) throw new Unreadable(path, 'it changed during the scan; scan again');
    ids.set(path, id);
    return content;
  }

  return {
    paths,
    unlisted: [...unlisted, ...absentSubmodules(root, empty)],
    async blobId(path) {
      if (known.has(path) && !ids.has(path)) load(path);
      return ids.get(path);
    },
    read: async (path) => (known.has(path) ? refuseLfsPointer(path, load(path)) : undefined),
    close() {},
  };
}
