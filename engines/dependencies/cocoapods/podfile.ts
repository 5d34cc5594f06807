import { folderOf, inFolder } from '../../core/paths.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import type { Reader, Reading } from '../reader.js';
import { parsePodfile } from './pod-lines.js';

function read(unit: string, text: string): Reading {
  const { pods, unknownLines } = parsePodfile(unit, text);
  const reason =
    'no Podfile.lock covers it, so transitive pods are not listed; run pod install and commit the result';
  return unlockedReading(
    pods.filter(({ own }) => !own).map(requested),
    { reason, lockfiles: [inFolder(folderOf(unit), 'Podfile.lock')] },
    unevaluated(unit, unknownLines, 'run pod install and commit Podfile.lock'),
  );
}

export const podfile: Reader = {
  id: 'podfile',
  ecosystem: 'CocoaPods',
  units(tree) {
    const locked = new Set(tree.list('**/Podfile.lock').map(folderOf));
    return tree.list('**/Podfile').filter((path) => !locked.has(folderOf(path)));
  },
  read,
};
