import type { Severity } from '../core/observation.js';
import { loadRules } from '../core/shipped/rules.js';
import type { CheckName } from './grade/checks.js';

/**
 * A rule is found in one of three ways: by `pattern`, by `assigned`, or, with neither, by the code in find/
 * that names its id.
 */
export interface Rule {
  id: string;
  title: string;
  severity: Severity;
  /** Replaces `severity` when only test files hold the value. */
  severityInTests?: Severity;
  cwe: string;
  advice: string;
  /**
   * `token`: a format that a provider issues. `key`: key material.
   * `password` and `opaque`: chosen or random values of no known format, which their context must vouch for.
   */
  kind: 'token' | 'key' | 'password' | 'opaque';
  /** Lower-case texts, one of which begins every match of `pattern`. */
  keywords?: string[];
  /** In place of keywords: the names of files in which `pattern` is tried at the start of each line. */
  files?: string[];
  /** The value is the group `secret`, or else all that `lead` and `pattern` match. Repeats must be bounded. */
  pattern?: string;
  /** What stands directly before the keyword. */
  lead?: string;
  ignoreCase?: boolean;
  /** For tokens without a mark of their own: patterns for the provider's name, and for the whole value. */
  assigned?: { provider: string; name?: string; value: string };
  /** Any other rule that matches the value says more. */
  generic?: boolean;
  check?: CheckName;
  /** The match is `user:password` in base64, or a password alone in base64. */
  encoded?: 'basic' | 'base64';
}

let rules: Promise<Rule[]> | undefined;

export function secretRules(): Promise<Rule[]> {
  return (rules ??= loadRules<Rule>('secrets/rules'));
}

const KINDS_BY_RANK: Rule['kind'][] = ['key', 'token', 'password', 'opaque'];

/** Lower is more specific. Of the rules that match one value, the most specific names it. */
export function rankOf({ kind, assigned, generic }: Rule): number {
  return (generic ? 100 : 0) + KINDS_BY_RANK.indexOf(kind) * 2 + (assigned ? 1 : 0);
}
