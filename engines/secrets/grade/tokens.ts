import { type Grade, type Source, textBefore } from '../find/candidate.js';
import type { Rule } from '../rule.js';
import { CHECKS } from './checks.js';
import { isDocumentedExample } from './documented.js';
import { isFiller, isRandom, isSequence, wordShare } from './randomness.js';
import { MIN_TOKEN } from './strength.js';

/** Long enough not to turn up in a random token by chance. */
const PLACEHOLDER =
  /example|placeholder|redacted|changeme|x{7}|X{7}|0{12}|your[_-]?(?:api|key|token|secret|access|own)|(?:key|token|secret)[_-]?here|fake[_-]?(?:key|token|secret)|not[_-]?a?[_-]?real/i;
const DATA_BEFORE = /[A-Za-z0-9+/]{40}(?:[+/]|\n[ \t]{0,20}|\\n)$/;
const DATA_AFTER = /^(?:[+/]|\n[ \t]{0,20}[A-Za-z0-9+/]{40})/;

/** The part after the provider's prefix, such as `sk_live_`, or after a webhook's address. */
function randomPart({ keywords = [] }: Rule, value: string): string {
  const folded = value.toLowerCase();
  const keyword = keywords.find((each) => folded.startsWith(each)) ?? '';
  return value.slice(keyword.length).replace(/^(?:[a-z]{2,12}\d{0,2}[_/-]){1,3}(?=.{16})/, '');
}

/** The ids in a token may well be in sequence. Only its last part is secret. */
function endsAtRandom(value: string): boolean {
  const last = value.split(/[-_/:.]/).at(-1) ?? '';
  return last.length >= MIN_TOKEN && isRandom(last);
}

/** Megabytes of base64, such as an embedded image, hold every short prefix somewhere by chance. */
function isInsideData(value: string, text: string, start: number): boolean {
  const end = start + value.length;
  if (!/^[A-Za-z0-9+/]+$/.test(value) || !DATA_AFTER.test(text.slice(end, end + 64))) return false;
  const data = DATA_BEFORE.exec(textBefore(text, start, 64))?.[0];
  return data !== undefined && isRandom(data);
}

/** Grades a value in a provider's format. Where it stands has no say in this, unless the rule's check asks. */
export function gradeToken(rule: Rule, value: string, source: Source, start: number): Grade {
  const random = randomPart(rule, value);
  if (PLACEHOLDER.test(value) || isDocumentedExample(value) || isFiller(random)) return 'quiet';
  // An identifier that happens to start like a token.
  if (wordShare(random) >= 0.8 && !isRandom(random) && !/\d[A-Z]{2}|\d[a-z]/.test(random)) return 'quiet';
  if (rule.kind === 'token' && isInsideData(value, source.text, start)) return 'quiet';
  if (isSequence(random) && !endsAtRandom(random)) return 'low';
  if (rule.check) return CHECKS[rule.check](value, source, start);
  return rule.assigned ? 'medium' : 'high';
}
