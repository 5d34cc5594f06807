import { broken, MAX_NESTING, type Source } from '../../core/formats/shape.js';

/** A folder in the layout that a lockfile describes. */
export interface Place {
  parent?: Place;
  children: Map<string, Place>;
  /** The entry that is installed here. */
  id?: string;
}

/** Splits a path into names, keeping `@scope/name` whole. */
export function packageNames(path: string): string[] {
  return path.match(/(?:@[^/]*\/)?[^/]+/g) ?? [];
}

/** The place at the end of `steps`, made if it is new. */
export function placeAt(source: Source, root: Place, steps: string[]): Place {
  if (steps.length > MAX_NESTING) throw broken(source, `packages are nested more than ${MAX_NESTING} deep`);
  let place = root;
  for (const step of steps) {
    const child = place.children.get(step) ?? { parent: place, children: new Map() };
    place.children.set(step, child);
    place = child;
  }
  return place;
}

/** Looks for each package as Node does: in the nearest folder upwards that has it. */
export function resolveNames(from: Place, names: Iterable<string>): string[] {
  const ids = [];
  for (const name of names) {
    let place: Place | undefined = from;
    while (place && place.children.get(name)?.id === undefined) place = place.parent;
    const id = place?.children.get(name)?.id;
    if (id !== undefined) ids.push(id);
  }
  return ids;
}
