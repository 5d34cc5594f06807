import { escapeGlob, folderOf, inFolder } from '../../../core/paths.js';
import type { SourceFile } from '../../syntax/node.js';
import type { Shelf } from './shelf.js';

const MAX_NAMESAKES = 4;
const MAX_NEIGHBOURS = 60;
const TEST_CODE =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|[^/]*\.Tests?)\/|(?:Tests?|_test|_spec|\.test|\.spec)\.\w+$|(?:^|\/)(?:Mock|Fake)[A-Z]/;

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a.split('/'), b.split('/')];
  const differing = first.findIndex((folder, at) => folder !== second[at]);
  return differing === -1 ? first.length : differing;
}

/** The few of the paths that lie nearest to a file. Test doubles count only for tests. */
export function nearest(paths: string[], from: SourceFile, limit = MAX_NAMESAKES): string[] {
  const eligible = TEST_CODE.test(from.path) ? paths : paths.filter((path) => !TEST_CODE.test(path));
  const ranked = eligible.map((path) => ({ path, shared: sharedFolders(path, from.path) }));
  return ranked
    .sort((a, b) => b.shared - a.shared)
    .slice(0, limit)
    .map(({ path }) => path);
}

export function filesNamed(shelf: Shelf, name: string): string[] {
  return shelf.list(`**/${escapeGlob(name)}`);
}

export function extensionOf(file: SourceFile): string {
  return file.path.slice(file.path.lastIndexOf('.'));
}

/** The files of its kind in a file's folder, unless they are too many to search. */
export function neighboursOf(shelf: Shelf, file: SourceFile, limit = MAX_NEIGHBOURS): string[] {
  const paths = shelf.list(inFolder(escapeGlob(folderOf(file.path)), `*${extensionOf(file)}`));
  return paths.length > limit ? [] : paths.filter((path) => path !== file.path);
}
