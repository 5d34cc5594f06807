import { readFile } from 'node:fs/promises';
import type { Observation } from '../../engines/core/observation.js';
import { engineDigest } from '../../engines/core/shipped/digest.js';
import { writeAtomically } from '../platform/files.js';
import { hashOf } from '../platform/hash.js';

/** Where a scan keeps its matches for the next. `isTrusted` is false when it was told to use no cache. */
export interface MatchMemo {
  path: string;
  isTrusted: boolean;
}

async function recall(path: string, basis: string): Promise<Observation[] | undefined> {
  try {
    const kept: { basis: string; matches: Observation[] } = JSON.parse(await readFile(path, 'utf8'));
    return kept.basis === basis ? kept.matches : undefined;
  } catch {
    return undefined;
  }
}

/** Matches again only if `inputs`, which are all that `match` depends on, have changed. */
export async function memoized(
  memo: MatchMemo | undefined,
  inputs: unknown[],
  match: () => Observation[],
): Promise<Observation[]> {
  if (!memo) return match();
  const basis = hashOf(engineDigest('dependencies'), inputs);
  const kept = memo.isTrusted ? await recall(memo.path, basis) : undefined;
  if (kept) return kept;
  const matches = match();
  await writeAtomically(memo.path, JSON.stringify({ basis, matches }), { isDisposable: true });
  return matches;
}
