import { ECOSYSTEMS, type Ecosystem } from '../../engines/dependencies/ecosystem.js';

/** The ecosystems that OSV exports. */
export const OSV_FEEDS = ECOSYSTEMS.filter((ecosystem) => ecosystem !== 'CocoaPods');
export const SIDE_FEEDS = ['kev', 'epss', 'eol'] as const;
export type SideFeed = (typeof SIDE_FEEDS)[number];

/** `samples` holds records that say they are samples. They are matched, but vouch for no ecosystem. */
export const FEEDS = [...ECOSYSTEMS, ...SIDE_FEEDS, 'samples'] as const;
export type Feed = Ecosystem | SideFeed | 'samples';

export function asSideFeed(feed: Feed): SideFeed | undefined {
  return SIDE_FEEDS.find((side) => side === feed);
}

/** Finds the ecosystem however its name is capitalized. */
export function ecosystemNamed(name: string): Ecosystem | undefined {
  return ECOSYSTEMS.find((ecosystem) => ecosystem.toLowerCase() === name.toLowerCase());
}
