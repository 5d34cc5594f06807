import { findFile, folderOf, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { addNamesake, type Answer, declareEntries } from '../locking/entries.js';
import { namesDevelopment } from '../locking/requests.js';
import type { Declaration, Reader, Unread } from '../reader.js';
import { orUnread } from '../related-file.js';
import { isLeftOutOfLocks } from './lock.js';
import { nameKey } from './requirement.js';
import { type Listed, readRequirementsSet, requirementsFiles } from './requirements-set.js';

const UNPINNED =
  'not every requirement is pinned, so indirect dependencies are unknown; compile it with pip-compile or uv';

/** By the file's name, or that of the folder that holds it: `docs/requirements.txt`. */
export function isForDevelopment(path: string): boolean {
  const folder = folderOf(path).replace(/(?:^|\/)requirements$/i, '');
  return namesDevelopment(nameOf(path)) || /^(?:docs?|tests?)$/i.test(nameOf(folder));
}

function declareListed(listed: Listed[], dev: boolean, asked: Set<string> | undefined): Declaration[] {
  const byName = new Map<string, Declaration[]>();
  const declared = listed.map(({ name, version, path, line, via }, index) => {
    const declaration: Declaration = {
      id: String(index),
      name,
      version,
      path,
      line,
      direct: true,
      dev,
      requires: [],
    };
    addNamesake(byName, nameKey(name), declaration);
    return { declaration, via: via.filter((source) => !source.startsWith('-c')) };
  });
  for (const { declaration, via } of declared) {
    const parents = via.map((source) => byName.get(nameKey(source)));
    for (const parent of parents.flat()) parent?.requires.push(declaration.id);
    // A source that is not a listed package is an input file or the project.
    if (via.length > 0) declaration.direct = parents.includes(undefined);
    else if (asked) declaration.direct = false;
    declaration.direct ||= asked?.has(nameKey(declaration.name)) ?? false;
  }
  return declared.map(({ declaration }) => declaration);
}

/** What the .in file that this one was compiled from asks for. */
async function readInput(tree: Tree, compiled: string, unread: Unread): Promise<Listed[] | undefined> {
  const input = /\.txt$/i.test(compiled) ? findFile(tree, compiled.replace(/txt$/i, 'in')) : undefined;
  return input === undefined ? undefined : orUnread(unread, () => readRequirementsSet(tree, input, unread));
}

export const requirementsTxtReader: Reader = {
  id: 'requirements-txt',
  ecosystem: 'PyPI',
  units: (tree) => requirementsFiles(tree).filter((path) => !/\.in$/i.test(path)),
  async read(path, _text, tree) {
    const unread: Unread = [];
    const dev = isForDevelopment(path);
    const listed = await readRequirementsSet(tree, path, unread);
    const input = await readInput(tree, path, unread);
    const names = new Set(listed.map(({ name }) => nameKey(name)));
    const missing = (input ?? [])
      .filter(({ name }) => !names.has(nameKey(name)) && !isLeftOutOfLocks(name))
      .map((requirement): Answer => ({ request: { ...requirement, dev }, ids: [] }));
    const asked = input && new Set(input.map(({ name }) => nameKey(name)));
    const declarations = [...declareListed(listed, dev, asked), ...declareEntries([], missing)];
    if (listed.every(({ version }) => version !== undefined)) return { declarations, unread };
    return { declarations, unread, unlocked: { reason: UNPINNED, lockfiles: [] } };
  },
};
