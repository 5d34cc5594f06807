import type { Gap } from '../../../engines/core/gap.js';
import { type HistorySighting, secretAnalyzer } from '../../../engines/secrets/index.js';
import { ifGitFails } from '../git/run.js';
import { incompleteGap, shallowGap, unreadGaps } from './gaps.js';
import type { Repository } from './git-records.js';
import { type Introductions, IntroductionFinder } from './introductions.js';
import { HISTORY_FORMAT, type HistoryState } from './state.js';
import { type Commit, isCheckpoint, isShallow, walk } from './walk.js';

export type { HistoryState };

export interface HistoryRequest {
  gitDir: string;
  /** A full commit id. */
  tip: string;
  key: Uint8Array;
  previous?: HistoryState | undefined;
  isExcluded(path: string): boolean;
  signal?: AbortSignal | undefined;
}

/** All that is known of the history, before excludes. */
interface Survey extends Introductions {
  tips: string[];
}

const COMMITS_AT_ONCE = 2000;

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function byOrderAndPlace(a: HistorySighting, b: HistorySighting): number {
  return a.order - b.order || compare(a.path, b.path) || a.line - b.line || compare(a.hash, b.hash);
}

function surveyIn(state: HistoryState | undefined, digest: string): Survey {
  if (state?.format !== HISTORY_FORMAT || state.digest !== digest)
    return { tips: [], sightings: [], unread: [], isComplete: true };
  const sightings = [...state.sightings, ...state.excluded];
  return { tips: state.tips, sightings, unread: state.unread, isComplete: true };
}

/** Keeps what `known` says of commits that are still reached, and searches the others. */
async function survey(repository: Repository, tip: string, key: Uint8Array, known: Survey): Promise<Survey> {
  const finder = new IntroductionFinder(repository, key);
  const noted = new Set([...known.sightings, ...known.unread].map(({ commit }) => commit));
  const kept = new Set<string>();
  /** Only of commits that have something to show. */
  const positions = new Map<string, number>();
  const tips: string[] = [];
  let batch: Commit[] = [];

  async function searchBatch(): Promise<void> {
    for (const { id, position } of await finder.search(batch)) positions.set(id, position);
    batch = [];
  }

  let isWhole = true;
  try {
    try {
      for await (const commit of walk(repository, tip, known.tips)) {
        if (isCheckpoint(commit)) tips.push(commit.id);
        if (!commit.wasScanned) batch.push(commit);
        else if (noted.has(commit.id)) {
          kept.add(commit.id);
          positions.set(commit.id, commit.position);
        }
        if (batch.length === COMMITS_AT_ONCE) await searchBatch();
      }
    } catch (error) {
      ifGitFails(error);
      isWhole = false;
    }
    await searchBatch();
  } finally {
    finder.close();
  }

  const oldestFirst = [...positions].sort(([, a], [, b]) => b - a);
  const orders = new Map(oldestFirst.map(([id], order) => [id, order]));
  const orderOf = ({ commit }: { commit: string }): number => orders.get(commit) ?? 0;
  const sightings = [...known.sightings.filter(({ commit }) => kept.has(commit)), ...finder.found.sightings];
  const unread = [...known.unread.filter(({ commit }) => kept.has(commit)), ...finder.found.unread];
  return {
    tips,
    sightings: sightings.map((sighting) => ({ ...sighting, order: orderOf(sighting) })),
    unread: unread.sort((a, b) => orderOf(a) - orderOf(b) || compare(a.path, b.path)),
    isComplete: isWhole && finder.found.isComplete,
  };
}

/** Finds where secrets entered the commits that `tip` reaches. Hand `state` back to search only new commits. */
export async function scanHistory(request: HistoryRequest): Promise<{ state: HistoryState; gaps: Gap[] }> {
  const { gitDir, tip, key, previous, signal } = request;
  const repository = { gitDir, signal };
  const { digest } = secretAnalyzer(key);
  // The oldest commit of a shallow clone seems to add every file, which stops being true when it is deepened.
  const shallow = (await isShallow(repository).catch(ifGitFails)) ?? false;
  const known = surveyIn(shallow ? undefined : previous, digest);
  const found = known.tips[0] === tip ? known : await survey(repository, tip, key, known);

  const sightings = found.sightings.sort(byOrderAndPlace);
  const state: HistoryState = {
    format: HISTORY_FORMAT,
    digest,
    tips: found.isComplete && !shallow ? found.tips : [],
    sightings: sightings.filter(({ path }) => !request.isExcluded(path)),
    excluded: sightings.filter(({ path }) => request.isExcluded(path)),
    unread: found.unread,
  };
  const gaps = [
    ...(shallow ? [shallowGap()] : []),
    ...(found.isComplete ? [] : [incompleteGap()]),
    ...unreadGaps(found.unread.filter(({ path }) => !request.isExcluded(path))),
  ];
  return { state, gaps };
}
