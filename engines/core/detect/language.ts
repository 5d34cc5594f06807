export type Literal = string | number | boolean;

export const COMPARISONS = [
  'is',
  'contains',
  'starts with',
  'ends with',
  'matches',
  'cidr',
  'is greater than',
  'is lower than',
  'is older than',
  'lookup',
] as const;

/** Holds when any value at `path` compares so with `value`, or with any one of several. */
export interface Comparison {
  op: (typeof COMPARISONS)[number];
  path: string;
  /** Seconds for `is older than`; the name of a list for `lookup`. */
  value: Literal | Literal[];
  'case sensitive'?: boolean;
  not?: boolean;
}

/** Holds when `path` leads to something other than null, an empty text or an empty list. */
export interface Existence {
  op: 'exists';
  path: string;
  not?: boolean;
}

export interface Junction {
  op: 'and' | 'or';
  rules: Detect[];
  not?: boolean;
}

/** Holds when `rule` holds on one element at `path`. In it `event/` is that element and `root/` the document. */
export interface Scoped {
  op: 'scope';
  path: string;
  rule: Detect;
  not?: boolean;
}

/**
 * A condition on a document. A path is `event/` and then keys, list positions or `*` for every member.
 * A list on the way stands for each of its elements.
 */
export type Detect = Comparison | Existence | Junction | Scoped;

/** Undefined: it depends on something that is not known. */
export type Truth = boolean | undefined;
