import ipaddr from 'ipaddr.js';
import type { Comparison, Literal, Truth } from './language.js';

/** What a comparison needs from outside. One that lacks its means is unknown. */
export interface Means {
  /** Called for every use, so it should remember its results. Users' patterns need a linear-time engine. */
  compile(pattern: string, isCaseSensitive: boolean): { test(text: string): boolean };
  now?: Date;
  lookup?(list: string, value: string): Truth;
}

const DECIMAL = /^-?\d+(?:\.\d+)?$/;
/** As seconds this is the year 5138, so anything larger counts milliseconds. */
const MAX_EPOCH_SECONDS = 1e11;

function numberOf(value: Literal): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : Number.NaN;
}

function millisecondsOf(value: Literal): number {
  const epoch = numberOf(value);
  if (Number.isNaN(epoch)) return Date.parse(String(value));
  return epoch > MAX_EPOCH_SECONDS ? epoch : epoch * 1000;
}

function rangeOf(text: string): [ipaddr.IPv4 | ipaddr.IPv6, number] | undefined {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  if (!ipaddr.IPv4.isValidFourPartDecimal(text) && !ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.process(text);
  return [address, address.kind() === 'ipv4' ? 32 : 128];
}

function isWithin(inner: string, outer: string): boolean {
  const [small, large] = [rangeOf(inner), rangeOf(outer)];
  if (!small || !large || small[0].kind() !== large[0].kind()) return false;
  return small[1] >= large[1] && small[0].match(large[0], large[1]);
}

/** Templates write `"true"` and `"22"` for `true` and `22`, so values are compared as text. */
export function compare(rule: Comparison, actual: Literal, wanted: Literal, means: Means): Truth {
  const isCaseSensitive = (rule['case sensitive'] ?? true) && typeof wanted !== 'boolean';
  const text = isCaseSensitive ? String(actual) : String(actual).toLowerCase();
  const part = isCaseSensitive ? String(wanted) : String(wanted).toLowerCase();
  switch (rule.op) {
    case 'is':
      return text === part;
    case 'contains':
      return text.includes(part);
    case 'starts with':
      return text.startsWith(part);
    case 'ends with':
      return text.endsWith(part);
    case 'matches':
      return means.compile(String(wanted), isCaseSensitive).test(String(actual));
    case 'cidr':
      return isWithin(text, part);
    case 'is greater than':
      return numberOf(actual) > numberOf(wanted);
    case 'is lower than':
      return numberOf(actual) < numberOf(wanted);
    case 'is older than':
      return means.now && means.now.getTime() - millisecondsOf(actual) > numberOf(wanted) * 1000;
    case 'lookup':
      return means.lookup?.(String(wanted), text);
  }
}
