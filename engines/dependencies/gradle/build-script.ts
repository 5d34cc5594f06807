import { folderOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import type { Reader, Reading, Unread } from '../reader.js';
import { listLockfiles, lockCoverage, notLocked } from './locking.js';
import { buildScriptIn, listScripts, requestsOf } from './project.js';
import { isForTests, parseScript } from './script.js';

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  // Evaluation passes over a broken script, but here it makes the unit unreadable.
  parseScript(unit, text);
  const folder = folderOf(unit);
  const isLocked = lockCoverage(unit, buildScriptIn(folder, tree) === unit, listLockfiles(tree));
  const unread: Unread = [];
  // A library that comes through a catalog is declared there, where its version is written.
  const requests = (await requestsOf(unit, tree, unread)).filter((each) => !each.catalog && !isLocked(each));

  const declarations = requests.flatMap((request) => {
    const { wanted, line } = request;
    return wanted.kind === 'module' ? requested({ ...wanted, line, dev: isForTests(request) }) : [];
  });
  const unknownLines = requests.filter(({ wanted }) => wanted.kind !== 'module').map(({ line }) => line);
  unread.push(
    ...unevaluated(unit, unknownLines, 'write it as group:name:version or commit a gradle.lockfile'),
  );
  return unlockedReading(declarations, notLocked(folder), unread);
}

export const buildScript: Reader = { id: 'gradle-script', ecosystem: 'Maven', units: listScripts, read };
