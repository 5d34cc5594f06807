/** Most certain first. */
export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** In the `items` of a finding that only the history shows, and in the scope of the history's gaps. */
export const HISTORY_ITEM = 'history';

/** One place that holds a secret. It has no part of the value. */
export interface Sighting {
  rule: string;
  path: string;
  line: number;
  /** An HMAC of the value. */
  hash: string;
  /** A short hash without a key. Only for values that are too long and random to guess. */
  fingerprint?: string;
  confidence: Confidence;
  /** The variable or setting that holds the value. */
  name?: string;
  encoding?: 'base64' | 'utf-16';
}

/** A commit put a secret into a file that did not hold it in any parent. */
export interface HistorySighting extends Sighting {
  commit: string;
  /** The commit's date, in RFC 3339. */
  committedAt: string;
  /** Rises from older commits to newer: ancestors first, otherwise by date. */
  order: number;
  /** The rules that an ignore comment switched off on that line. */
  ignoredRules: string[];
}
