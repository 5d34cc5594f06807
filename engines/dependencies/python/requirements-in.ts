import { findFile } from '../../core/paths.js';
import type { Reader, Unread } from '../reader.js';
import { readRequirementsSet, requirementsFiles } from './requirements-set.js';
import { isForDevelopment } from './requirements-txt.js';
import { unlessPinnedNearby } from './unlocked.js';

function twinOf(path: string): string {
  return path.replace(/in$/i, 'txt');
}

export const requirementsInReader: Reader = {
  id: 'requirements-in',
  ecosystem: 'PyPI',
  units: (tree) =>
    requirementsFiles(tree).filter((path) => /\.in$/i.test(path) && !findFile(tree, twinOf(path))),
  async read(path, _text, tree) {
    const unread: Unread = [];
    const dev = isForDevelopment(path);
    const requests = (await readRequirementsSet(tree, path, unread)).map((listed) => ({ ...listed, dev }));
    return unlessPinnedNearby(tree, path, { requests, unread }, [twinOf(path)]);
  },
};
