import type { Source } from '../../core/formats/shape.js';
import type { Tree } from '../../core/tree.js';
import { findBeside, lockfilesAbove, pathBeside } from '../locking/neighbours.js';
import type { Reader } from '../reader.js';
import { type Manifest, MANIFEST_ADVICE } from './manifest.js';
import { readPipfile } from './pipfile.js';
import { readPyproject } from './pyproject.js';
import { parseSetupCfg } from './setup-cfg.js';
import { parseSetupPy } from './setup-py.js';
import { LOCKFILES, unlessPinnedNearby } from './unlocked.js';

const PROJECT_LOCKFILES = ['uv.lock', 'poetry.lock'];
const FOLDER_SOURCE = /\b(?:editable|virtual|directory|url) ?= ?["'](?:\.\/)?([^"'\n:]*)["']/g;

/** Searches the text, because parsing a large lockfile again for each of its members is slow. */
async function isMember(tree: Tree, path: string): Promise<boolean> {
  for (const name of PROJECT_LOCKFILES) {
    for (const { source, member } of await lockfilesAbove(tree, path, name)) {
      if ([...source.text.matchAll(FOLDER_SOURCE)].some(([, folder]) => folder === member)) return true;
    }
  }
  return false;
}

function manifestReader(
  name: string,
  ownLockfiles: string[],
  parse: (source: Source, tree: Tree) => Promise<Manifest | undefined> | Manifest,
): Reader {
  return {
    id: name.toLowerCase().replace('.', '-'),
    ecosystem: 'PyPI',
    units: (tree) =>
      tree
        .list(`**/${name}`)
        .filter((path) => !ownLockfiles.some((lockfile) => findBeside(tree, path, lockfile))),
    async read(path, text, tree) {
      const manifest = await parse({ path, text, advice: MANIFEST_ADVICE }, tree);
      const isSilent = !manifest || manifest.requests.length + manifest.unread.length === 0;
      if (isSilent || (await isMember(tree, path))) return { declarations: [] };
      const lockfiles = [...LOCKFILES.keys(), 'requirements.txt'].map((lockfile) =>
        pathBeside(path, lockfile),
      );
      return unlessPinnedNearby(tree, path, manifest, lockfiles);
    },
  };
}

export const manifestReaders: Reader[] = [
  manifestReader('Pipfile', ['Pipfile.lock'], ({ path }, tree) => readPipfile(tree, path)),
  manifestReader('pyproject.toml', PROJECT_LOCKFILES, ({ path }, tree) => readPyproject(tree, path)),
  manifestReader('setup.cfg', ['uv.lock'], parseSetupCfg),
  manifestReader('setup.py', ['uv.lock'], parseSetupPy),
];
