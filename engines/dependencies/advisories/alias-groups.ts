import type { Advisory } from './osv.js';

/** Records that describe one flaw, and every id that it goes by. */
export interface AliasGroup {
  /** The best-described record first. */
  advisories: Advisory[];
  /** CVE ids first. */
  ids: string[];
}

function byPrefix(prefixes: string[]): (a: string, b: string) => number {
  const rank = (id: string): number => {
    const index = prefixes.findIndex((prefix) => id.startsWith(prefix));
    return index === -1 ? prefixes.length : index;
  };
  return (a, b) => rank(a) - rank(b) || Number(a > b) - Number(a < b);
}

const idOrder = byPrefix(['CVE-', 'GHSA-']);
const recordOrder = byPrefix(['MAL-', 'GHSA-']);

export function groupByAlias(advisories: Iterable<Advisory>): AliasGroup[] {
  const byId = new Map<string, Advisory[]>();
  const ungrouped = new Set(advisories);
  for (const advisory of ungrouped) {
    for (const id of [advisory.id, ...advisory.aliases]) byId.set(id, [...(byId.get(id) ?? []), advisory]);
  }

  const groups: AliasGroup[] = [];
  for (const first of ungrouped) {
    const members = new Set([first]);
    const ids = new Set<string>();
    for (const member of members) {
      ungrouped.delete(member);
      for (const id of [member.id, ...member.aliases]) {
        ids.add(id);
        for (const relative of byId.get(id) ?? []) members.add(relative);
      }
    }
    groups.push({
      advisories: [...members].sort((a, b) => recordOrder(a.id, b.id)),
      ids: [...ids].sort(idOrder),
    });
  }
  return groups.sort((a, b) => idOrder(a.ids[0] ?? '', b.ids[0] ?? ''));
}
