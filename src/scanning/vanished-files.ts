import type { Inventory } from './inventory.js';
import { contentOf } from './snapshot.js';

/** Files that the previous scan read and that are gone, each with the new file of the same content if there is one. */
export function vanishedFiles(
  previous: Inventory | undefined,
  current: Inventory,
): Map<string, string | undefined> {
  const [before, present] = [new Set(previous?.paths), new Set(current.paths)];
  const arrivals = new Map<string, string[]>();
  current.paths.forEach((path, position) => {
    const id = before.has(path) ? '' : contentOf(current.states[position] ?? '');
    if (id === '' || id.startsWith('!')) return;
    const twins = arrivals.get(id);
    if (twins) twins.push(path);
    else arrivals.set(id, [path]);
  });
  const vanished = new Map<string, string | undefined>();
  previous?.paths.forEach((path, position) => {
    const state = previous.states[position];
    if (state && !present.has(path)) vanished.set(path, arrivals.get(contentOf(state))?.shift());
  });
  return vanished;
}
