import type { Cycle } from './cycles.js';
import type { Product } from './products.js';
import { SCHEDULES } from './schedules.js';
import { compareNumbers, leadingNumbers, overlap, reachesPast, type Span, startingWith } from './span.js';
import type { Admitted } from './use.js';

interface Release extends Cycle {
  span: Span;
  hasEnded: boolean;
}

/** A product's releases, oldest first, as they stand on one day. */
export type Calendar = Release[];

export interface DeadRelease {
  name: string;
  endedOn?: string;
  /** `endedOn`, or failing that the end of the next release that has a day. */
  deadSince?: string;
}

function builtIn(product: Product): Cycle[] {
  return SCHEDULES[product].split(',').map((entry) => {
    const [release = '', end = ''] = entry.trim().split(' ');
    const [name = '', codename] = release.split('/');
    return { name, codename, end: end === 'past' || end === 'open' ? end === 'past' : end };
  });
}

/** Refreshed cycles win one by one. The built-in ones fill their holes, such as Java 9 and Node's codenames. */
export function calendarOf(product: Product, refreshed: Cycle[], today: Date): Calendar {
  const day = today.toISOString().slice(0, 10);
  const releases = new Map<string, Release>();
  for (const { name, codename, end } of [...builtIn(product), ...refreshed]) {
    const numbers = leadingNumbers(name);
    if (!numbers) continue;
    const key = numbers.join('.').replace(/(?:\.0)+$/, '');
    releases.set(key, {
      name,
      codename: codename ?? releases.get(key)?.codename,
      end,
      span: startingWith(numbers),
      hasEnded: typeof end === 'string' ? end <= day : end,
    });
  }
  return [...releases.values()].sort((a, b) => compareNumbers(a.span.from, b.span.from));
}

function endDay({ end }: Cycle): string | undefined {
  return typeof end === 'string' ? end : undefined;
}

/** The supported release that will stay so the longest. */
export function longestSupported(calendar: Calendar): Cycle | undefined {
  const lastDay = (release: Release): string => endDay(release) ?? '9999';
  const supported = calendar.filter(({ hasEnded }) => !hasEnded);
  return supported.sort((a, b) => lastDay(a).localeCompare(lastDay(b))).at(-1);
}

function firstEndFrom(calendar: Calendar, release: Release): string | undefined {
  const ended = calendar.slice(calendar.indexOf(release)).filter(({ hasEnded }) => hasEnded);
  return ended.map(endDay).find((day) => day !== undefined);
}

function spansOf(admits: Admitted, calendar: Calendar): Span[] {
  if ('spans' in admits) return admits.spans;
  const named = calendar.filter(({ codename }) => codename && admits.codenames.includes(codename));
  return named.map(({ span }) => span);
}

/** A version that no known release covers is dead when it is the oldest, or when the next release is dead. */
function judgeUnlisted({ from, below = from }: Span, calendar: Calendar): DeadRelease | 'unlisted' {
  const next = calendar.find(({ span }) => compareNumbers(span.from, from) > 0);
  if (!next || (!next.hasEnded && next !== calendar[0])) return 'unlisted';
  const name = from.some((number) => number > 0) ? from.slice(0, 2).join('.') : `before ${below.join('.')}`;
  return { name, deadSince: firstEndFrom(calendar, next) };
}

/** The newest release admitted, if all of them are dead. */
export function judgeAdmitted(admits: Admitted, calendar: Calendar): DeadRelease | 'supported' | 'unlisted' {
  const spans = spansOf(admits, calendar);
  const lastSpan = spans.at(-1);
  const horizon = calendar.at(-1)?.span.below ?? [0];
  if (!lastSpan || spans.some((span) => reachesPast(span, horizon))) return 'supported';
  const admitted = calendar.filter((release) => spans.some((span) => overlap(span, release.span)));
  if (admitted.some(({ hasEnded }) => !hasEnded)) return 'supported';
  const newest = admitted.at(-1);
  if (!newest) return judgeUnlisted(lastSpan, calendar);
  return { name: newest.name, endedOn: endDay(newest), deadSince: firstEndFrom(calendar, newest) };
}
