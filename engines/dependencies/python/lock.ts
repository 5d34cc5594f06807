import { addNamesake, declareEntries, type Entry, presumedRoot } from '../locking/entries.js';
import type { Reading, Unread } from '../reader.js';
import { orUnread } from '../related-file.js';
import type { Manifest } from './manifest.js';
import { nameKey } from './requirement.js';

/** pip-compile, Pipenv and Poetry have all left out the installer's own packages, even when asked for them. */
export function isLeftOutOfLocks(name: string): boolean {
  return ['pip', 'setuptools', 'wheel', 'distribute'].includes(nameKey(name));
}

/** Finds the packages that go by a name, however it is spelled. */
export function nameIndex<Named extends { name: string }>(packages: Named[]): (name: string) => Named[] {
  const byName = new Map<string, Named[]>();
  for (const each of packages) addNamesake(byName, nameKey(each.name), each);
  return (name) => byName.get(nameKey(name)) ?? [];
}

/** Checks a lockfile's entries against the manifests that it is meant to cover. */
export async function lockReading(
  entries: Entry[],
  manifestReaders: (() => Promise<Manifest | undefined>)[],
  ownUnread: Unread = [],
): Promise<Reading> {
  const unread = [...ownUnread];
  const manifests: Manifest[] = [];
  for (const read of manifestReaders) {
    const manifest = await orUnread(unread, read);
    if (manifest) manifests.push(manifest);
  }
  const named = nameIndex(entries);
  const answers = manifests
    .flatMap(({ requests }) => requests)
    .map((request) => ({ request, ids: named(request.name).map(({ id }) => id) }))
    .filter(({ request, ids }) => ids.length > 0 || !isLeftOutOfLocks(request.name));
  const root = manifests.length > 0 ? [] : [presumedRoot(entries)];
  return {
    declarations: declareEntries([...entries, ...root], answers),
    unread: [...unread, ...manifests.flatMap((manifest) => manifest.unread)],
  };
}
