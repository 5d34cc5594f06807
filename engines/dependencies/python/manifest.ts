import { resolveFrom } from '../../core/paths.js';
import type { Request } from '../locking/requests.js';
import type { Unread } from '../reader.js';
import { parseRequirement } from './requirement.js';
import { isRequirementsFile } from './requirements-set.js';

/** What a Python project asks for, whichever file says it. */
export interface Manifest {
  requests: Request[];
  unread: Unread;
}

export const MANIFEST_ADVICE = 'correct the file';

/** Groups exist to keep tools out of production, unless their name says otherwise. */
export function isDevelopmentGroup(group: string): boolean {
  return !/^(?:main|default|packages|prod|production|runtime|server|deploy|deployment)$/i.test(group);
}

export function addRequirement(
  manifest: Manifest,
  text: string,
  where: Pick<Request, 'path' | 'line' | 'dev'>,
): void {
  const requirement = parseRequirement(text);
  if (typeof requirement === 'object') manifest.requests.push({ ...requirement, ...where });
  if (requirement === undefined) {
    manifest.unread.push({
      path: where.path,
      reason: `the requirement at line ${where.line} is invalid; correct it`,
    });
  }
}

/** A manifest may take its dependencies from files. Those with the usual names are units of their own. */
export function addFileReferences(manifest: Manifest, path: string, files: string[]): void {
  if (files.every((file) => isRequirementsFile(resolveFrom(path, file.trim()) ?? ''))) return;
  manifest.unread.push({
    path,
    reason: 'its dependencies are in a file that is not read; name that requirements.txt',
  });
}
