import type { Gap } from '../core/gap.js';
import type { Observation } from '../core/observation.js';
import { type Calendar, calendarOf, judgeAdmitted, longestSupported } from './calendar.js';
import type { Cycle } from './cycles.js';
import { type DeadUse, observe } from './finding.js';
import { unknownVersionGap } from './gap.js';
import type { Product } from './products.js';
import type { RuntimeUse } from './use.js';

/** Applies end-of-life dates to what the analyzers found: one observation for each file and product. */
export function judgeRuntimes(
  uses: RuntimeUse[],
  refreshed: (product: string) => Cycle[] | undefined,
  today: Date,
): { observations: Observation[]; gaps: Gap[] } {
  const calendars = new Map<Product, Calendar>();
  function calendarFor(product: Product): Calendar {
    const calendar = calendars.get(product) ?? calendarOf(product, refreshed(product) ?? [], today);
    calendars.set(product, calendar);
    return calendar;
  }

  const groups = new Map<string, [DeadUse, ...DeadUse[]]>();
  const gaps = new Map<string, Gap>();
  for (const use of uses.toSorted((a, b) => a.line - b.line)) {
    const verdict = judgeAdmitted(use.admits, calendarFor(use.product));
    if (verdict === 'supported') continue;
    const key = `${use.path}\0${use.product}`;
    const group = groups.get(key);
    if (verdict === 'unlisted') gaps.set(key, unknownVersionGap(use, 'is not a known release; correct it'));
    else if (group) group.push({ use, release: verdict });
    else groups.set(key, [{ use, release: verdict }]);
  }

  const observations = [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, dead]) => observe(dead, longestSupported(calendarFor(dead[0].use.product)), today));
  return { observations, gaps: [...gaps.values()] };
}
