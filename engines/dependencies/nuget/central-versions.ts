import { folderOf, foldersAbove } from '../../core/paths.js';
import { requested, unlockedReading } from '../declaration.js';
import type { Reader, Unread } from '../reader.js';
import { listProjects } from './locking.js';
import { parseProject } from './msbuild.js';
import { centralVersions } from './references.js';

const NO_PROJECT =
  'no project file is beside or below it, so which packages are used, and what they bring in, is not known; scan the folder that holds the projects';

/** Central versions are read through the projects that use them. With no project, they are all that is known. */
export const centralVersionsAlone: Reader = {
  id: 'nuget-central-versions',
  ecosystem: 'NuGet',
  units(tree) {
    const files = tree.list('**/Directory.Packages.props');
    if (files.length === 0) return [];
    const withProjects = new Set(listProjects(tree).flatMap(foldersAbove));
    return files.filter((path) => !withProjects.has(folderOf(path)));
  },
  async read(unit, text, tree) {
    parseProject(unit, text);
    const unread: Unread = [];
    const versions = await centralVersions(unit, tree, unread);
    return unlockedReading(versions.map(requested), { reason: NO_PROJECT, lockfiles: [] }, unread);
  },
};
