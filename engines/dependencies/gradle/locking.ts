import { folderOf, inFolder, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import type { Reading } from '../reader.js';
import { isBuildClasspath, type Request } from './script.js';

const LEGACY_FOLDER = /(?:^|\/)gradle\/dependency-locks$/i;

export interface LockfilePlace {
  path: string;
  /** The folder of the project that it locks. */
  project: string;
  /** Before Gradle 7, each configuration had a file of its own, named after it. */
  legacyConfiguration: string | undefined;
  /** It locks the build's plugins, not the project's code. */
  forBuild: boolean;
}

export function placeOf(path: string): LockfilePlace {
  const [folder, name] = [folderOf(path), nameOf(path)];
  return {
    path,
    project: folder.replace(LEGACY_FOLDER, ''),
    legacyConfiguration: LEGACY_FOLDER.test(folder) ? name.replace(/\.lockfile$/i, '') : undefined,
    forBuild: /^(?:buildscript|settings)-/i.test(name),
  };
}

export function listLockfiles(tree: Tree): LockfilePlace[] {
  return tree
    .list('**/*.lockfile')
    .map(placeOf)
    .filter(({ path, legacyConfiguration }) => {
      return (
        legacyConfiguration !== undefined ||
        /^(?:buildscript-|settings-)?gradle\.lockfile$/i.test(nameOf(path))
      );
    });
}

/** Tells the declarations of a script that some lockfile answers for. */
export function lockCoverage(
  script: string,
  isBuildScript: boolean,
  lockfiles: LockfilePlace[],
): (request: Request) => boolean {
  const folder = folderOf(script);
  const beside = lockfiles.filter(({ project }) => project === folder);
  const projects = lockfiles.filter(({ forBuild }) => !forBuild);
  // A shared script or a convention plugin declares for whichever projects apply it.
  const isLocked = isBuildScript ? beside.some(({ forBuild }) => !forBuild) : projects.length > 0;
  const isLockedBelow = projects.some(({ path }) => folder === '' || path.startsWith(`${folder}/`));
  return (request) => {
    if (isLocked) return true;
    if (isBuildClasspath(request)) return beside.length > 0 || isLockedBelow;
    return (
      isLockedBelow &&
      request.blocks.some((block) => /^(?:subprojects|allprojects|project|configure)$/.test(block))
    );
  };
}

/** The gap of a project that has no lockfile. */
export function notLocked(project: string): NonNullable<Reading['unlocked']> {
  return {
    reason:
      'no gradle.lockfile covers it, so transitive dependencies are not checked; turn on dependency locking and run gradle dependencies --write-locks',
    lockfiles: ['gradle.lockfile', 'gradle/dependency-locks'].map((name) => inFolder(project, name)),
  };
}
