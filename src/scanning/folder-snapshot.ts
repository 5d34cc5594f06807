import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  type Stats,
} from 'node:fs';
import { inFolder } from '../../engines/core/paths.js';
import { Unreadable } from '../../engines/core/tree.js';
import { errorCode } from '../platform/errors.js';
import {
  blobIdOf,
  type FileState,
  unreadableState,
  MAX_FILE_BYTES,
  MAX_FILES,
  type Snapshot,
  submodule,
  symbolicLink,
  tooLarge,
  tooManyFiles,
} from './snapshot.js';

/** Version control's own data, and installed copies that no engine reads. */
const SKIPPED_FOLDERS = new Set(['.git', '.hg', '.svn', 'node_modules']);
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2000;

function refused(path: string, error: unknown): Unreadable {
  if (errorCode(error) === 'ELOOP') return symbolicLink(path);
  return new Unreadable(path, `the system would not let it be read (${errorCode(error) ?? 'unknown error'})`);
}

function walk(root: string): { paths: string[]; unlisted: Unreadable[]; empty: Set<string> } {
  const found = { paths: [] as string[], unlisted: [] as Unreadable[], empty: new Set<string>() };
  const pending = [''];
  for (const folder of pending) {
    let entries: Dirent[];
    try {
      entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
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

function stampOf({ size, ino, mtimeMs, ctimeMs }: Stats): string {
  return `${size}:${ino}:${Math.round(mtimeMs * 10)}:${Math.round(ctimeMs * 10)}`;
}

/** A file can change again within one tick of the file system's clock, and keep its stamp. */
function hasSettled({ mtimeMs, ctimeMs }: Stats): boolean {
  const tickMs = ctimeMs % 10 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return Date.now() - Math.max(mtimeMs, ctimeMs) > tickMs;
}

/** Opens without following a link, and without waiting on a pipe. */
function readPlainFile(root: string, path: string): { content: Buffer; state: FileState } {
  let fd: number | undefined;
  try {
    fd = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const status = fstatSync(fd);
    if (!status.isFile()) throw new Unreadable(path, 'it is not a regular file');
    if (status.size > MAX_FILE_BYTES) throw tooLarge(path);
    const stamp = hasSettled(status) ? ` ${stampOf(status)}` : '';
    const content = Buffer.allocUnsafe(status.size);
    for (let filled = 0; filled < status.size;) {
      const count = readSync(fd, content, filled, status.size - filled, filled);
      if (count === 0) throw new Unreadable(path, 'it changed during the scan; scan again');
      filled += count;
    }
    return { content, state: blobIdOf(content) + stamp };
  } catch (error) {
    throw error instanceof Unreadable ? error : refused(path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A submodule that was never checked out is an empty folder that `.gitmodules` names. */
function absentSubmodules(root: string, empty: Set<string>): Unreadable[] {
  try {
    const lines = readPlainFile(root, '.gitmodules').content.toString().split('\n');
    const paths = lines.flatMap((line) => /^path ?=(.*)$/.exec(line.trim())?.[1]?.trim() ?? []);
    return paths.filter((path) => empty.has(path)).map(submodule);
  } catch {
    return [];
  }
}

export function reopenFolder(listing: { folder: string; paths: string[] }): Snapshot {
  const { folder } = listing;
  const known = new Set(listing.paths);
  return {
    listing,
    unlisted: [],
    stateOf(path, before) {
      try {
        if (before.endsWith(` ${stampOf(lstatSync(`${folder}/${path}`))}`)) return before;
        return readPlainFile(folder, path).state;
      } catch (error) {
        return unreadableState(error instanceof Unreadable ? error : refused(path, error));
      }
    },
    read: async (path) => (known.has(path) ? readPlainFile(folder, path) : undefined),
    close() {},
  };
}

/** A folder as it stands, whether or not git knows its files. */
export function openFolder(folder: string): Snapshot {
  const { paths, unlisted, empty } = walk(folder);
  return {
    ...reopenFolder({ folder, paths: paths.sort() }),
    unlisted: [...unlisted, ...absentSubmodules(folder, empty)],
  };
}
