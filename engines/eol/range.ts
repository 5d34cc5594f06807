import { ANY_VERSION, intersect, reachesPast, type Span, startingWith, successor } from './span.js';
import type { Admitted } from './use.js';

/** `~7.2` stays within 7.2 for npm and Poetry, but within 7 for Composer. */
export type Tilde = 'minor' | 'pessimistic';

const MAX_LENGTH = 500;
const COMPARATOR =
  /^(?<operator>[<>=!~^]{0,3})v?(?:(?<numbers>\d{1,9}(?:\.\d{1,9}){0,3})|[x*](?![a-z]))(?:[.@+*a-z-][\w.@+*-]*)?$/i;

function spanOf(comparator: string, tilde: Tilde): Span | undefined {
  const groups = COMPARATOR.exec(comparator)?.groups;
  if (!groups) return undefined;
  const from = groups.numbers?.split('.').map(Number);
  if (!from) return ANY_VERSION;
  const hasWildcard = /\.[x*]/i.test(comparator);
  const pessimistic = successor(from.length > 1 && !hasWildcard ? from.slice(0, -1) : from);
  switch (groups.operator) {
    case '':
    case '=':
    case '==':
    case '===':
      return startingWith(from);
    case '>':
    case '>=':
    case '=>':
      return { from };
    case '<':
      return { from: [0], below: from };
    case '<=':
      return { from: [0], below: successor(from) };
    case '^':
      return { from, below: successor(from.slice(0, from[0] === 0 ? 2 : 1)) };
    case '~':
    case '~>':
      return { from, below: tilde === 'minor' ? successor(from.slice(0, 2)) : pessimistic };
    case '~=':
      return { from, below: pessimistic };
    case '!=':
    case '<>':
      return ANY_VERSION;
    default:
      return undefined;
  }
}

function spanOfAll(alternative: string, tilde: Tilde): Span | undefined {
  const spelled = alternative
    .trim()
    .replace(/^(\S+) - (\S+)$/, '>=$1 <=$2')
    .replace(/([<>=~^]) /g, '$1')
    .replace(/([\d*x])([<>])/g, '$1 $2');
  let span = ANY_VERSION;
  for (const comparator of spelled.match(/[^ ,&]+/g) ?? []) {
    const next = spanOf(comparator, tilde);
    if (!next) return undefined;
    span = intersect(span, next);
  }
  return span;
}

/**
 * Reads a range as npm, Composer, RubyGems, PEP 440 or Poetry writes it; undefined if it is none.
 * Exclusions are ignored and `>` counts as `>=`. Both only widen a range, so they cause no false finding.
 */
export function parseRange(text: string, tilde: Tilde): Admitted | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const spans: Span[] = [];
  for (const alternative of text.replace(/\s+/g, ' ').split(/\|\|?/)) {
    const span = spanOfAll(alternative, tilde);
    if (!span) return undefined;
    if (reachesPast(span, span.from)) spans.push(span);
  }
  return spans.length > 0 ? { spans } : undefined;
}
