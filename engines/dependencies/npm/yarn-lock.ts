import type { Source } from '../../core/formats/shape.js';
import { folderOf } from '../../core/paths.js';
import { incomplete } from '../incomplete.js';
import type { Reader } from '../reader.js';
import { type Lock, lockReading } from './lock.js';
import { absentEntry, addNamesake, type Entry } from '../locking/entries.js';
import { type Project, readProject } from './project.js';
import { isLocal, mayMeet, splitName, withoutAlias } from './specifier.js';
import { parseBerry } from './yarn-berry.js';
import type { YarnBlock, YarnLockfile } from './yarn-block.js';
import { parseClassic } from './yarn-classic.js';

type Resolver = (alias: string, specifier: string) => string[];

function idOf({ descriptors }: YarnBlock): string {
  return descriptors[0] ?? '';
}

function resolverFor(blocks: YarnBlock[], project: Project): Resolver {
  const byDescriptor = new Map<string, YarnBlock>();
  const byAlias = new Map<string, YarnBlock[]>();
  for (const block of blocks) {
    for (const descriptor of block.descriptors) byDescriptor.set(descriptor, block);
    const aliases = new Set(block.descriptors.map((descriptor) => splitName(descriptor)[0]));
    for (const alias of aliases) addNamesake(byAlias, alias, block);
  }
  return (alias, specifier) => {
    const exact = byDescriptor.get(`${alias}@${specifier}`) ?? byDescriptor.get(`${alias}@npm:${specifier}`);
    if (exact) return [idOf(exact)];
    // Resolutions, catalogs and patches file an entry under another descriptor than the one that was asked.
    const namesakes = (byAlias.get(alias) ?? []).filter(({ own }) => own || !isLocal(specifier));
    const [, range] = withoutAlias(alias, specifier);
    const mayBeForced = project.overridden.has(alias) || !project.manifests.has('');
    const forced = mayBeForced ? namesakes.at(-1) : undefined;
    const nearest = namesakes.findLast(({ version }) => mayMeet(version, range)) ?? forced;
    return nearest ? [idOf(nearest)] : [];
  };
}

function link(source: Source, { blocks, cut }: YarnLockfile, project: Project): Lock {
  const resolve = resolverFor(blocks, project);
  const lastName = splitName(blocks.at(-1)?.descriptors[0] ?? '')[0];
  let cause = cut;

  const entries = blocks.flatMap((block): Entry[] => {
    const { name, version, line, own, folder } = block;
    const requests = folder === undefined ? [] : (project.manifests.get(folder)?.requests ?? []);
    const forDevelopment = new Set(requests.filter(({ dev }) => dev).map(({ alias }) => alias));
    const [requires, devRequires, absent]: [string[], string[], Entry[]] = [[], [], []];
    for (const [alias, specifier] of block.dependencies) {
      const ids = resolve(alias, specifier);
      if (ids.length === 0 && !isLocal(specifier) && !project.memberNames.has(alias)) {
        // Entries are sorted. Yarn 1 leaves out workspace members, which only a readable manifest names.
        if (alias > lastName && project.unread.length === 0) {
          cause ??= `the entry at line ${line} needs a package past the end, so the file is cut short`;
        }
        const entry = absentEntry(alias, line);
        absent.push(entry);
        ids.push(entry.id);
      }
      (forDevelopment.has(alias) ? devRequires : requires).push(...ids);
    }
    return [{ id: idOf(block), name, version, line, own, requires, devRequires }, ...absent];
  });
  return {
    entries,
    unread: incomplete(source, cause),
    recordsRoot: blocks.some(({ folder }) => folder === ''),
    find: (_folder, { alias, specifier }) => resolve(alias, specifier),
  };
}

export const yarnLockReader: Reader = {
  id: 'yarn-lock',
  ecosystem: 'npm',
  units: (tree) => tree.list('**/yarn.lock'),
  async read(path, text, tree) {
    const source = { path, text, advice: 'regenerate it with yarn install' };
    const lockfile = /^"?__metadata"?:/m.test(text) ? parseBerry(source) : parseClassic(source);
    const project = await readProject(tree, folderOf(path));
    return lockReading(link(source, lockfile, project), project);
  },
};
