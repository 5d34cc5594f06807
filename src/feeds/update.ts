import { Failure } from '../platform/errors.js';
import type { Supervision } from '../platform/jobs/kind.js';
import { importFolder } from './folder-import.js';
import { surveyFolder } from './folder-survey.js';
import type { FeedUpdate } from './jobs.js';
import type { Upkeep } from './upkeep.js';

/** Does what was asked, and gives what failed. The rest has taken effect all the same. */
export async function updateFeeds(upkeep: Upkeep, request: FeedUpdate, run: Supervision): Promise<Failure[]> {
  if (request.mode === 'import') {
    await importFolder(upkeep.mirror, await surveyFolder(request.folder), run);
    return [];
  }
  const failures: Failure[] = [];
  await upkeep.importConfigured(run, request.mode !== 'due').catch((error: unknown) => {
    if (!(error instanceof Failure) || run.signal.aborted) throw error;
    failures.push(error);
  });
  return [...failures, ...(await upkeep.download(run, request.mode === 'all'))];
}

/** Throws one failure that names them all. It is not passing: the schedule tries again. */
export function throwAny(failures: Failure[]): void {
  if (failures[0]) throw new Failure(failures[0].code, failures.map(({ message }) => message).join('; '));
}
