import type { Engine, Gap } from '../../engines/core/gap.js';
import type { Observation } from '../../engines/core/observation.js';
import { matchPackages } from '../../engines/dependencies/advisories/match.js';
import { ECOSYSTEMS } from '../../engines/dependencies/ecosystem.js';
import { isRelease, mergeCopies, type Package } from '../../engines/dependencies/packages.js';
import { judgeRuntimes } from '../../engines/eol/index.js';
import { type FeedStatus, type Mirror, MirrorView, OSV_FEEDS } from '../feeds/index.js';
import { dependencyGaps, withIncluders } from './dependency-scopes.js';
import { AVAILABLE_ENGINES, feedsFor } from './engines.js';
import type { Inventory } from './inventory.js';

/** An inventory in the light of today's advisories and dates. */
export interface Judgement {
  checked: Engine[];
  seen: Observation[];
  gaps: Gap[];
  packages: Package[];
  /** The digest of each feed that was used; null for one that was missing. */
  feeds: Record<string, string | null>;
}

function feedProblem(
  { feed, content, error }: FeedStatus,
  staleBefore: number,
): Pick<Gap, 'code' | 'reason'> | undefined {
  const cause = error ? ` (${error})` : '';
  const advice = `${cause}; run \`scanfarm advisories sync\` or \`import\``;
  if (content && content.syncedAt >= staleBefore) return undefined;
  if (content) {
    const day = new Date(content.syncedAt).toISOString().slice(0, 10);
    return { code: 'mirror_stale', reason: `the ${feed} advisories were last updated on ${day}${advice}` };
  }
  const reason = OSV_FEEDS.some((each) => each === feed)
    ? `the mirror has no ${feed} advisories, so its packages were not checked${advice}`
    : `OSV publishes no ${feed} advisories, so its packages were listed but not checked`;
  return { code: 'advisories_missing', reason };
}

/** One gap for each file whose ecosystem the mirror cannot vouch for. */
function feedGaps(packages: Package[], statuses: FeedStatus[], staleBefore: number): Gap[] {
  return statuses
    .filter(({ feed }) => ECOSYSTEMS.some((ecosystem) => ecosystem === feed))
    .flatMap((status) => {
      const problem = feedProblem(status, staleBefore);
      if (!problem) return [];
      const paths = packages
        .filter((each) => each.ecosystem === status.feed && isRelease(each))
        .map(({ path }) => path);
      const holds = (path: string): Gap['holds'] => [{ path, item: status.feed }];
      return [...new Set(paths)].map((path): Gap => ({
        engine: 'dependencies',
        path,
        ...problem,
        holds: holds(path),
      }));
    });
}

/** Several units can meet the same broken file. */
function mergeGaps(gaps: Gap[]): Gap[] {
  const merged = new Map<string, Gap>();
  for (const gap of gaps) {
    const key = [gap.engine, gap.path, gap.reason].join('\0');
    merged.set(key, { ...gap, holds: [...(merged.get(key)?.holds ?? []), ...gap.holds] });
  }
  return [...merged.values()];
}

export async function judge(
  inventory: Inventory,
  mirror: Mirror,
  now: Date,
  maxAgeMs: number,
): Promise<Judgement> {
  const view = new MirrorView(mirror, feedsFor(inventory));
  try {
    const statuses = await view.statuses();
    const packages = mergeCopies(inventory.dependencies.flatMap(({ facts }) => facts));
    const uses = inventory.eol.flatMap(({ facts }) => facts);
    const runtimes = judgeRuntimes(uses, (product) => view.cycles(product), now);
    return {
      checked: inventory.engines.filter((engine) => AVAILABLE_ENGINES.includes(engine)),
      seen: [...withIncluders(matchPackages(packages, view), inventory), ...runtimes.observations],
      gaps: mergeGaps([
        ...inventory.gaps,
        ...dependencyGaps(inventory),
        ...inventory.eol.flatMap(({ gaps }) => gaps),
        ...feedGaps(packages, statuses, now.getTime() - maxAgeMs),
        ...runtimes.gaps,
      ]),
      packages,
      feeds: Object.fromEntries(statuses.map(({ feed, content }) => [feed, content?.digest ?? null])),
    };
  } finally {
    view.close();
  }
}
