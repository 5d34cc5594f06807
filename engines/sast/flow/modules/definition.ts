import type { Node, SourceFile } from '../../syntax/node.js';
import type { Shelf } from './shelf.js';

/** A function, class, variable, import or exported expression. */
export interface Definition {
  file: SourceFile;
  node: Node;
  /** It is this field of the node's value that is meant. */
  key?: string;
}

/** A module, package or namespace. What `path` holds is up to the language; nothing need exist there. */
export interface Module {
  path: string;
  from: SourceFile;
}

export type Target = Definition | Module;

/** How a language finds code in other files. */
export interface Resolver {
  /** What an `import` node brings in. */
  imported: (shelf: Shelf, file: SourceFile, node: Node) => Target[];
  member: (shelf: Shelf, module: Module, name: string) => Target[];
  /** A name that the file uses, but neither declares nor imports by name. */
  unqualified: (shelf: Shelf, file: SourceFile, name: string) => Target[];
}

export function isDefinition(target: Target): target is Definition {
  return 'node' in target;
}

export function firstFound<Place, Found>(
  places: Iterable<Place>,
  search: (place: Place) => Found[],
): Found[] {
  for (const place of places) {
    const found = search(place);
    if (found.length > 0) return found;
  }
  return [];
}
