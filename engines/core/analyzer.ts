import type { Engine, Gap } from './gap.js';
import type { Tree } from './tree.js';

export interface Analysis<Fact> {
  facts: Fact[];
  gaps: Gap[];
}

/**
 * Turns files into facts. A unit's result may depend only on what it reads and lists through the tree,
 * because it is cached for as long as those are unchanged. Facts are plain JSON.
 */
export interface Analyzer<Fact> {
  id: string;
  engine: Engine;
  /** What all its facts are about, as gaps name it in `Scope.item`. */
  item?: string;
  /** Changes with the analyzer's code, rules and libraries. */
  readonly digest: string;
  /** The files to analyse, each on its own. */
  units(tree: Tree): string[];
  /** Throws `Unreadable` when nothing can be said about the unit. */
  analyze(unit: string, tree: Tree): Promise<Analysis<Fact>>;
}
