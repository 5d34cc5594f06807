import { folderOf } from '../../core/paths.js';

const MAX_REMEMBERED_RANKINGS = 10_000;
export const MAX_CANDIDATES = 48;

/** Orders the poms of a repository by how likely each is to be an artifact, judging by its path alone. */
export type Ranking = (artifact: string) => string[];

function wordsOf(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[a-z\d]+/g))];
}

function rankingOf(paths: string[]): Ranking {
  const shallowFirst = paths.toSorted((a, b) => a.split('/').length - b.split('/').length);
  const poms = shallowFirst.map((path) => ({ path, words: new Set(wordsOf(folderOf(path))) }));
  const frequency = new Map<string, number>();
  for (const { words } of poms) for (const word of words) frequency.set(word, (frequency.get(word) ?? 0) + 1);
  const rankings = new Map<string, string[]>();

  function rank(artifact: string): string[] {
    const wanted = wordsOf(artifact);
    const scored = poms.map(({ path, words }) => {
      const shared = wanted.filter((word) => words.has(word));
      const rarity = shared.reduce((sum, word) => sum + 1 / (frequency.get(word) ?? 1), 0);
      return { path, score: rarity + (words.size === 0 ? 1 : shared.length / words.size) };
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_CANDIDATES)
      .map(({ path }) => path);
  }

  return (artifact) => {
    if (rankings.size > MAX_REMEMBERED_RANKINGS) rankings.clear();
    const ranked = rankings.get(artifact) ?? rank(artifact);
    rankings.set(artifact, ranked);
    return ranked;
  };
}

let latest: { paths: string[]; ranking: Ranking } | undefined;

/**
 * Reading every pom for every unit would be quadratic, and would void every cached result when one pom changes.
 * The ranking depends on nothing but the listing, so units with the same listing share it.
 */
export function rankPoms(paths: string[]): Ranking {
  const isSame =
    latest?.paths.length === paths.length && latest.paths.every((path, at) => path === paths[at]);
  if (!latest || !isSame) latest = { paths, ranking: rankingOf(paths) };
  return latest.ranking;
}
