import { isRelease } from '../../engines/dependencies/packages.js';
import type { Feed } from '../feeds/index.js';
import { factsOf, type Inventory } from './inventory.js';

/** The feeds that judging this inventory looks at. */
export function feedsFor({ outputs }: Inventory): Feed[] {
  const packages = factsOf(outputs.dependencies);
  const feeds = new Set<Feed>(packages.filter(isRelease).map(({ ecosystem }) => ecosystem));
  if (feeds.size > 0) feeds.add('samples').add('kev').add('epss');
  if (factsOf(outputs.eol).length > 0) feeds.add('eol');
  return [...feeds];
}
