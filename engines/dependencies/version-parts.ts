export function isNumeral(part: string): boolean {
  return /^\d+$/.test(part);
}

export function isZero(part: string): boolean {
  return /^0+$/.test(part);
}

/** By code unit, never by locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Compares strings of digits, of any length. */
export function compareNumerals(a: string, b: string): number {
  const width = Math.max(a.length, b.length);
  return compareText(a.padStart(width, '0'), b.padStart(width, '0'));
}

/** Orders numbers by value and words by text, with every word before every number. */
export function compareWordsFirst(a: string, b: string): number {
  if (isNumeral(a)) return isNumeral(b) ? compareNumerals(a, b) : 1;
  return isNumeral(b) ? -1 : compareText(a, b);
}

/** Compares part by part. The shorter list is filled with `padding`; with none, it comes first. */
export function compareParts<Part>(
  a: readonly Part[],
  b: readonly Part[],
  compare: (a: Part, b: Part) => number,
  padding?: Part,
): number {
  for (let at = 0; at < Math.max(a.length, b.length); at += 1) {
    const left = a[at] ?? padding;
    const right = b[at] ?? padding;
    if (left === undefined) return -1;
    if (right === undefined) return 1;
    const order = compare(left, right);
    if (order !== 0) return order;
  }
  return 0;
}

/** Compares dotted numbers, where `1.2` is `1.2.0`. */
export function compareReleases(a: readonly string[], b: readonly string[]): number {
  return compareParts(a, b, compareNumerals, '0');
}

export function dropTrailingZeros(parts: string[]): void {
  while (isZero(parts.at(-1) ?? '')) parts.pop();
}
