import type { Node } from '../syntax/node.js';

/** By name, with the `$`. A `$...NAME` holds a `list` that is not part of the tree, though its children are. */
export type Bindings = ReadonlyMap<string, Node>;

export interface Match {
  /**
   * The node that matched or was focused on. Where the range is not one node (several statements, `$...NAME`),
   * a `list` outside the tree with those nodes as children; for a regular expression, the smallest node around it.
   */
  node: Node;
  start: number;
  end: number;
  bindings: Bindings;
}

/** Work on one file has taken too many steps. The analyzer reports a gap. */
export class OutOfSteps extends Error {}
