import { createHash } from 'node:crypto';
import { Unreadable } from '../../engines/core/tree.js';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_FILES = 1_000_000;

/** The files of a commit or a folder. */
export interface Snapshot {
  paths: string[];
  /** Parts whose files are unknown: submodules, folders that could not be listed. */
  unlisted: Unreadable[];
  /** Git's id of the content. Undefined for a file that is missing. */
  blobId(path: string): Promise<string | undefined>;
  read(path: string): Promise<Uint8Array | undefined>;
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

export function refuseLfsPointer(path: string, content: Uint8Array): Uint8Array {
  if (
    content.length < 1024 &&
    Buffer.from(content).toString().startsWith('version https://git-lfs.github.com/spec/')
  ) {
    throw new Unreadable(path, 'it is a Git LFS pointer, and LFS content is not fetched', 'lfs_pointer');
  }
  return content;
}
