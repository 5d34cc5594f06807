import type { Source } from '../core/formats/shape.js';
import type { Tree } from '../core/tree.js';
import type { Admitted, RuntimeUse } from './use.js';

export interface Mention extends Omit<RuntimeUse, 'path' | 'admits'> {
  /** Undefined when there is a version, but it cannot be worked out. */
  admits: Admitted | undefined;
  /** Why it cannot, and what to do. It follows "the Python version at line 3". */
  cause?: string;
}

/** Reads one kind of file. */
export interface Reader {
  id: string;
  globs: string[];
  /** Narrows what the globs match. */
  accepts?(path: string): boolean;
  /** Matches a text that may name a version. A broken template or fixture without it causes no gap. */
  telltale: RegExp;
  read(source: Source, tree: Tree): Mention[] | Promise<Mention[]>;
}
