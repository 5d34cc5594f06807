import type { Tree } from '../core/tree.js';
import type { Ecosystem } from './ecosystem.js';

/** A third-party package as one file states it. The project's own packages are never declared. */
export interface Declaration {
  /** Unique in the reading; `requires` refers to it. */
  id: string;
  /** As advisories name it: `@scope/name`, `group:artifact`, a module path. An alias is resolved. */
  name: string;
  /** Undefined when no exact version is known. That is reported as a gap for this package. */
  version: string | undefined;
  /** The file that `line` is in, when that is not the unit: an included file, a parent. */
  path?: string;
  line: number;
  /** The project, or one of its workspace members, asks for it by name. */
  direct: boolean;
  /** Leave undefined on a transitive package to derive it: true if only development packages bring it in. */
  dev: boolean | undefined;
  /** Ids of the packages that it depends on. Unknown ids are ignored. */
  requires: string[];
}

/** Parts that could not be understood. Each is a gap, and no finding of the unit closes. */
export type Unread = {
  path?: string;
  reason: string;
  /** Packages are missing from a lockfile, for which the manifests that it covers stay silent. */
  lostPackages?: boolean;
}[];

export interface Reading {
  declarations: Declaration[];
  unread?: Unread;
  /**
   * Set when the unit states only its direct dependencies. It is a gap, and findings in `lockfiles`
   * (the paths where a lockfile would be) stay open. Findings of the unit itself can still close.
   */
  unlocked?: { reason: string; lockfiles: string[] };
}

/** Reads one format of lockfile or manifest. */
export interface Reader {
  id: string;
  ecosystem: Ecosystem;
  units(tree: Tree): string[];
  /** Throws `Unreadable` when the unit is broken: truncated, in conflict, or of an unknown version. */
  read(unit: string, text: string, tree: Tree): Promise<Reading> | Reading;
}
