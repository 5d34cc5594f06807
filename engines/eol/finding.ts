import type { Observation, Severity } from '../core/observation.js';
import type { DeadRelease } from './calendar.js';
import type { Cycle } from './cycles.js';
import { LABELS, type Product } from './products.js';
import type { RuntimeUse } from './use.js';

export interface DeadUse {
  use: RuntimeUse;
  release: DeadRelease;
}

const DAY = 86_400_000;
const MEDIUM_AFTER_DAYS = 180;
const HIGH_AFTER_DAYS = 730;
const MAX_LISTED = 10;

const LATER_SUPPORT: Partial<Record<Product, string>> = {
  debian: 'The Debian LTS project covers most packages for about two years after that day.',
  ubuntu: 'After that day, an LTS release gets fixes only with Ubuntu Pro.',
};

function severityOf({ use, release }: DeadUse, today: Date): Severity {
  if (use.isMinimum) return 'LOW';
  if (release.deadSince === undefined) return 'HIGH';
  const days = (today.getTime() - Date.parse(release.deadSince)) / DAY;
  if (days >= HIGH_AFTER_DAYS) return 'HIGH';
  return days >= MEDIUM_AFTER_DAYS ? 'MEDIUM' : 'LOW';
}

/** Releases that run come before minimums, and then the longest dead. The order is the same on every day. */
function worstFirst(a: DeadUse, b: DeadUse): number {
  const byKind = Number(a.use.isMinimum ?? false) - Number(b.use.isMinimum ?? false);
  return byKind || (a.release.deadSince ?? '').localeCompare(b.release.deadSince ?? '');
}

function listed(values: string[]): string[] {
  return [...new Set(values)].slice(0, MAX_LISTED);
}

function ending({ use, release }: DeadUse): string {
  const when = release.endedOn ? `reached end of life on ${release.endedOn}` : 'is past its end of life';
  return `${LABELS[use.product]} ${release.name} ${when}`;
}

function titleOf(worst: DeadUse, others: string[]): string {
  if (others.length > 0) return `${ending(worst)} (also ${others.join(', ')})`;
  return worst.use.isMinimum ? `${ending(worst)} and is the build's target` : ending(worst);
}

function moveTo(label: string, target: Cycle | undefined): string {
  if (!target) return `Move to a current release of ${label}.`;
  const codename = target.codename ? ` (${target.codename})` : '';
  const until = typeof target.end === 'string' ? `, which gets fixes until ${target.end}` : '';
  return `Move to a supported release such as ${label} ${target.name}${codename}${until}.`;
}

function remediationOf(worst: DeadUse, target: Cycle | undefined): string {
  const { product, isMinimum } = worst.use;
  const caveat = isMinimum
    ? 'This setting is a minimum, so check which release really builds and runs the code.'
    : LATER_SUPPORT[product];
  return [`${ending(worst)}.`, caveat, moveTo(LABELS[product], target)].filter(Boolean).join(' ');
}

/** One finding for the dead releases of one product in one file, given in the order of their lines. */
export function observe(dead: [DeadUse, ...DeadUse[]], target: Cycle | undefined, today: Date): Observation {
  const { path, line, product } = dead[0].use;
  const ranked = dead.toSorted(worstFirst);
  const [worst = dead[0]] = ranked;
  const releases = listed(ranked.map(({ release }) => release.name));
  return {
    engine: 'eol',
    identity: { anchor: path, keys: [product] },
    paths: [...new Set([path, ...dead.flatMap(({ use }) => use.alsoRead ?? [])])],
    items: [product],
    ruleId: `eol-${product}`,
    findingClass: 'scan_finding',
    severity: severityOf(worst, today),
    title: titleOf(worst, releases.slice(1)),
    location: { path, line },
    cwe: ['CWE-1104'],
    evidence: {
      product,
      releases,
      declared: listed(dead.map(({ use }) => use.declared)),
      ...(worst.release.endedOn ? { end_of_life: worst.release.endedOn } : {}),
    },
    remediation: remediationOf(worst, target),
  };
}
