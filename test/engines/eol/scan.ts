import { type Cycle, EOL_ANALYZERS, judgeRuntimes } from '../../../engines/eol/index.js';
import { analyzeFiles } from '../../support/tree.js';

export type Files = Record<string, string | Uint8Array>;
export const TODAY = '2025-09-01';

/** Facts pass through JSON, as they do through the cache. */
export async function scan(files: Files, today = TODAY, refreshed: Record<string, Cycle[]> = {}) {
  const { facts, gaps } = await analyzeFiles(EOL_ANALYZERS, files);
  const cached = JSON.parse(JSON.stringify(facts));
  const judged = judgeRuntimes(cached, (product) => refreshed[product], new Date(today));
  return { observations: judged.observations, gaps: [...gaps, ...judged.gaps] };
}

/** The outcome in a few words: `nodejs 12, gap`. It is empty when all is well. */
export async function outcome(files: Files): Promise<string> {
  const { observations, gaps } = await scan(files);
  const dead = observations.map(({ evidence }) =>
    [evidence.product, evidence.releases].flat().map(String).join(' '),
  );
  return [...dead, ...gaps.map(() => 'gap')].join(', ').replaceAll('eclipse-temurin', 'java');
}
