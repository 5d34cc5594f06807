import { Failure } from '../platform/errors.js';
import type { Supervision } from '../platform/jobs/kind.js';
import { importSomething } from './folder-import.js';
import { surveyFolder } from './folder-survey.js';
import type { FeedUpdate } from './jobs.js';
import type { Upkeep } from './upkeep.js';

/** Does what was asked, and gives what failed. The rest has taken effect all the same. */
export async function updateFeeds(upkeep: Upkeep, request: FeedUpdate, run: Supervision): Promise<Failure[]> {
  if (request.mode === 'import') {
    await importSomething(upkeep.mirror, await surveyFolder(request.folder), run);
    return [];
  }
  const failures: Failure[] = [];
  await upkeep.importConfigured(run, request.mode !== 'due').catch((error: unknown) => {
    if (!(error instanceof Failure) || run.signal.aborted) throw error;
    failures.push(error);
  });
  return [...failures, ...(await upkeep.download(run, request.mode === 'all'))];
}
