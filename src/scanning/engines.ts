import type { Engine } from '../../engines/core/gap.js';
import { isRelease } from '../../engines/dependencies/packages.js';
import type { Feed } from '../feeds/index.js';
import type { Inventory } from './inventory.js';

export const AVAILABLE_ENGINES: Engine[] = ['dependencies', 'eol'];

/** The feeds that judging this inventory looks at. */
export function feedsFor({ dependencies, eol }: Inventory): Feed[] {
  const packages = dependencies.flatMap(({ facts }) => facts);
  const feeds = new Set<Feed>(packages.filter(isRelease).map(({ ecosystem }) => ecosystem));
  if (feeds.size > 0) feeds.add('samples').add('kev').add('epss');
  if (eol.some(({ facts }) => facts.length > 0)) feeds.add('eol');
  return [...feeds];
}
