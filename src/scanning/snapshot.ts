import { createHash } from 'node:crypto';
import { Unreadable } from '../../engines/core/tree.js';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_FILES = 1_000_000;
const LFS_MARK = 'version https://git-lfs.github.com/spec/';

export interface TreeEntry {
  id: string;
  size: number;
  isLink: boolean;
}

/** All that another process needs to read the same files. `paths` is sorted. */
export type Listing = { paths: string[] } & (
  { folder: string } | { gitDir: string; entries: Map<string, TreeEntry> }
);

/**
 * Git's id of a file's content, or `!` and why the file cannot be read. In a folder, a space and a stamp may
 * follow: while the file system gives the same stamp, the file need not be read again.
 */
export type FileState = string;

export function contentOf(state: FileState): string {
  return state.split(' ', 1)[0] ?? '';
}

export function unreadableState({ code }: Unreadable): FileState {
  return `!${code}`;
}

/** The files of a commit or a folder. */
export interface Snapshot {
  listing: Listing;
  /** Parts whose files are unknown: submodules, folders that could not be listed. */
  unlisted: Unreadable[];
  /** The state of a listed file, which an earlier scan saw as `before`. */
  stateOf(path: string, before: FileState): FileState;
  /** Undefined for a file that is not listed. Throws `Unreadable`. */
  read(path: string): Promise<{ content: Buffer; state: FileState } | undefined>;
  close(): void;
}

/** Where a snapshot comes from, in a form that can be sent to another process. An empty repository has no commit. */
export type SnapshotSource = { folder: string } | { gitDir: string; commit: string | undefined };

export function blobIdOf(content: Uint8Array): string {
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
}

export function symbolicLink(path: string): Unreadable {
  return new Unreadable(path, 'it is a symbolic link, and links are not followed', 'symbolic_link');
}

export function tooLarge(path: string): Unreadable {
  return new Unreadable(path, 'it is larger than 64 MiB, so it was not read', 'file_too_large');
}

export function tooManyFiles(): Unreadable {
  return new Unreadable('', 'there are more than 1,000,000 files; the rest were not read', 'too_many_files');
}

export function submodule(path: string): Unreadable {
  return new Unreadable(
    path,
    'it is a submodule, which is not fetched; scan that repository on its own',
    'submodule',
  );
}

export function refuseLfsPointer(path: string, content: Buffer): void {
  if (content.length < 1024 && content.toString('latin1', 0, LFS_MARK.length) === LFS_MARK)
    throw new Unreadable(path, 'it is a Git LFS pointer, and LFS content is not fetched', 'lfs_pointer');
}
