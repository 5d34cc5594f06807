import { nameOf } from '../../core/paths.js';
import { incomplete } from '../incomplete.js';
import { absentEntry, addNamesake, declareEntries, type Entry, presumedRoot } from '../locking/entries.js';
import { pathBeside } from '../locking/neighbours.js';
import type { Request } from '../locking/requests.js';
import type { Reader } from '../reader.js';
import { orUnread } from '../related-file.js';
import { parseLockfile } from './lockfile.js';
import { readGemfile } from './manifest.js';

/** Bundler never lists itself among the gems. */
const UNLISTED = 'bundler';

function manifestOf(lockfile: string): string {
  if (nameOf(lockfile).toLowerCase() === 'gems.locked') return pathBeside(lockfile, 'gems.rb');
  return lockfile.slice(0, -'.lock'.length);
}

export const gemfileLockReader: Reader = {
  id: 'gemfile-lock',
  ecosystem: 'RubyGems',
  units: (tree) => tree.list('**/{Gemfile.lock,Gemfile?*.lock,?*.gemfile.lock,gems.locked}'),
  async read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with bundle lock' };
    const { specs, direct, cut } = parseLockfile(source);
    const byName = new Map<string, string[]>();
    for (const { name, line } of specs) addNamesake(byName, name, String(line));
    const find = (name: string): string[] => byName.get(name) ?? [];
    const entries = specs.flatMap(({ needs, ...spec }): Entry[] => {
      const absent = needs
        .filter((name) => name !== UNLISTED && !byName.has(name))
        .map((name) => absentEntry(name, spec.line));
      const requires = [...needs.flatMap(find), ...absent.map(({ id }) => id)];
      return [{ ...spec, id: String(spec.line), requires }, ...absent];
    });

    const unread = incomplete(source, cut);
    const gemfile = await orUnread(unread, () => readGemfile(tree, manifestOf(path)));
    if (!gemfile && direct.length === 0) entries.push(presumedRoot(entries));
    const stated = (gemfile?.requests ?? []).filter(({ name }) => name !== UNLISTED);
    const statedNames = new Set(stated.map(({ name }) => name));
    // DEPENDENCIES also names gems for platforms that are not locked.
    const unstated = direct
      .filter((name) => !statedNames.has(name))
      .map((name): Request => ({ name, version: undefined, dev: false, path, line: 1, conditional: true }));
    const answers = [...stated, ...unstated].map((request) => ({ request, ids: find(request.name) }));
    return { declarations: declareEntries(entries, answers), unread };
  },
};
