/** The files of a git commit or a folder. Paths are relative and use `/`. */
export interface Tree {
  /** Sorted paths that match the glob, ignoring case. Dot files match. */
  list(glob: string): string[];
  /** Undefined when there is no such file. Throws `Unreadable` when there is one that cannot be read. */
  read(path: string): Promise<Uint8Array | undefined>;
}

/** A file exists, but what it says cannot be known. Its unit becomes a gap. */
export class Unreadable extends Error {
  /** `reason` names the cause and what to do. It never quotes the file, which may hold credentials. */
  constructor(
    readonly path: string,
    readonly reason: string,
    readonly code: string = 'unreadable_file',
  ) {
    super(`${path}: ${reason}`);
  }
}
