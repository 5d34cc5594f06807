import type { Tree } from '../../core/tree.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import type { Reader, Reading, Unread } from '../reader.js';
import { listProjects, lockfileOf, lockfilesFor } from './locking.js';
import { parseProject } from './msbuild.js';
import { projectReferences } from './references.js';

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  // A broken import is only a gap, but a broken project makes the unit unreadable.
  parseProject(unit, text);
  const unread: Unread = [];
  const { references, unnamed } = await projectReferences(unit, tree, unread);
  for (const path of new Set(unnamed.map((each) => each.path))) {
    const lines = unnamed.filter((each) => each.path === path).map(({ line }) => line);
    unread.push(...unevaluated(path, lines, 'name the package plainly or commit a packages.lock.json'));
  }
  const reason =
    'no packages.lock.json covers it, so transitive packages are not checked; run dotnet restore --use-lock-file and commit the result';
  return unlockedReading(references.map(requested), { reason, lockfiles: lockfilesFor(unit) }, unread);
}

export const projectFile: Reader = {
  id: 'nuget-project',
  ecosystem: 'NuGet',
  units: (tree) => listProjects(tree).filter((project) => lockfileOf(project, tree) === undefined),
  read,
};
