import type { Place } from '../../core/observation.js';
import type { Tree } from '../../core/tree.js';
import type { Match } from '../match/match.js';
import type { TaintRule } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';

export interface Step extends Place {
  kind: 'source' | 'assignment' | 'call' | 'return' | 'sink';
  file: SourceFile;
  node: Node;
}

export interface Flow {
  rule: TaintRule;
  /** The file that holds the sink; it need not be the one that was analysed. */
  file: SourceFile;
  match: Match;
  /** From the source to the sink. */
  steps: Step[];
}

/** Where the analysis stopped short. */
export interface Shortfall {
  path: string;
  code: string;
  reason: string;
}

/** One unit's view of the repository. */
export interface Project {
  tree: Tree;
  shortfalls: Shortfall[];
}

export function openProject(tree: Tree): Project {
  return { tree, shortfalls: [] };
}

export async function findFlows(_rules: TaintRule[], _file: SourceFile, _project: Project): Promise<Flow[]> {
  return [];
}
