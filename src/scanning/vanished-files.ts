import { type Inventory, unitsOf } from './inventory.js';
import type { Snapshot } from './snapshot.js';

/** The blob id of each file that was read; it starts with `!` where that is unknown. */
function filesRead(inventory: Inventory | undefined): Map<string, string> {
  const files = new Map<string, string>();
  for (const { unit, basis } of unitsOf(inventory)) {
    for (const [path, state] of basis?.reads ?? [[unit, '!']]) if (state !== null) files.set(path, state);
  }
  return files;
}

/** Files that the previous scan read and that are gone, each with the new file of the same content if there is one. */
export function vanishedFiles(
  previous: Inventory | undefined,
  current: Inventory,
  snapshot: Snapshot,
): Map<string, string | undefined> {
  const [before, present] = [filesRead(previous), new Set(snapshot.paths)];
  const arrivals = [...filesRead(current)].filter(
    ([path, state]) => !before.has(path) && !state.startsWith('!'),
  );
  const vanished = new Map<string, string | undefined>();
  for (const [path, state] of [...before].filter(([each]) => !present.has(each))) {
    const at = arrivals.findIndex(([, arrived]) => arrived === state);
    vanished.set(path, at === -1 ? undefined : arrivals.splice(at, 1)[0]?.[0]);
  }
  return vanished;
}
