/** A larger file is counted, not read. */
export const MAX_SOURCE_BYTES = 1024 * 1024;

/** How much work one operator of a rule may do on one file: under a second's worth. */
export const MAX_STEPS = 5_000_000;

/** A file that has exhausted this many rules would probably exhaust the rest. */
export const MAX_EXHAUSTED_RULES = 3;

/** For one rule in one file. */
export const MAX_FINDINGS = 1000;
