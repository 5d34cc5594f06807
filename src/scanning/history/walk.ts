import { gitRecords, type Repository } from './git-records.js';

export interface Commit {
  id: string;
  /** Seconds since 1970. */
  time: number;
  /** How many commits came before it in the walk. */
  position: number;
  /** It is one of the scanned tips, or an ancestor of one. */
  wasScanned: boolean;
}

/**
 * Every commit that the tip reaches, newest first but never before its children. So whether a commit was
 * scanned is known on reaching it, and only the edge of the walk is in memory.
 */
export async function* walk(
  repository: Repository,
  tip: string,
  scannedTips: string[],
): AsyncGenerator<Commit> {
  const scanned = new Set(scannedTips);
  let position = 0;
  const args = ['rev-list', '--date-order', '--parents', '--timestamp', '--end-of-options', tip, '--'];
  for await (const line of gitRecords(repository, args)) {
    const [time, id = '', ...parents] = line.split(' ');
    const wasScanned = scanned.delete(id);
    if (wasScanned) for (const parent of parents) scanned.add(parent);
    yield { id, time: Number(time), position, wasScanned };
    position += 1;
  }
}

/**
 * The tip and the commits 1, 2, 4, 8… behind it. After a force-push the nearest one that is left saves most of
 * the work, even if the old tip is gone from the repository.
 */
export function isCheckpoint({ position }: Commit): boolean {
  return (position & (position - 1)) === 0;
}

export async function isShallow(repository: Repository): Promise<boolean> {
  for await (const answer of gitRecords(repository, ['rev-parse', '--is-shallow-repository']))
    if (answer === 'true') return true;
  return false;
}
