import type { Grade, Source } from '../find/candidate.js';
import type { Rule } from '../rule.js';
import { CHECKS } from './checks.js';
import { isFiller, isSequence, wordShare } from './randomness.js';

/** Long enough not to turn up in a random token by chance. */
const PLACEHOLDER =
  /example|placeholder|redacted|changeme|x{7}|X{7}|your[_-]?(?:api|key|token|secret|access|own)|(?:key|token|secret)[_-]?here|fake[_-]?(?:key|token|secret)|not[_-]?a?[_-]?real/i;

/** The part after the provider's prefix, such as `sk_live_`, or after a webhook's address. */
function randomPart({ keywords = [] }: Rule, value: string): string {
  const folded = value.toLowerCase();
  const keyword = keywords.find((each) => folded.startsWith(each)) ?? '';
  return value.slice(keyword.length).replace(/^(?:[a-z]{2,12}\d{0,2}[_/-]){1,3}(?=.{16})/, '');
}

/** Grades a value in a provider's format. Where it stands has no say in this, unless the rule's check asks. */
export function gradeToken(rule: Rule, value: string, source: Source, start: number): Grade {
  const random = randomPart(rule, value);
  if (PLACEHOLDER.test(value) || isFiller(random)) return 'quiet';
  // An identifier that happens to start like a token.
  if (wordShare(random) >= 0.8 && random.length >= 20) return 'quiet';
  if (isSequence(random)) return 'low';
  if (rule.check) return CHECKS[rule.check](value, source, start);
  return rule.assigned ? 'medium' : 'high';
}
