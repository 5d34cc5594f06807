/** The versions from `from` up to, but not including, `below`. Without `below` there is no upper limit. */
export interface Span {
  from: number[];
  below?: number[];
}

export const ANY_VERSION: Span = { from: [0] };

/** The dotted numbers at the start of a text: `3.7.4` in `3.7.4rc1`. */
export function leadingNumbers(text: string): number[] | undefined {
  return /^\d{1,15}(?:\.\d{1,15}){0,3}/.exec(text)?.[0].split('.').map(Number);
}

export function compareNumbers(a: number[], b: number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at += 1) {
    const difference = (a[at] ?? 0) - (b[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** The first version that does not start with these numbers: 3.8 for 3.7. */
export function successor(numbers: number[]): number[] {
  return [...numbers.slice(0, -1), (numbers.at(-1) ?? 0) + 1];
}

/** Every version that starts with these numbers. */
export function startingWith(numbers: number[]): Span {
  return { from: numbers, below: successor(numbers) };
}

export function reachesPast({ below }: Span, version: number[]): boolean {
  return below === undefined || compareNumbers(below, version) > 0;
}

export function overlap(a: Span, b: Span): boolean {
  return reachesPast(a, b.from) && reachesPast(b, a.from);
}

export function intersect(a: Span, b: Span): Span {
  const from = compareNumbers(a.from, b.from) > 0 ? a.from : b.from;
  const below = b.below && reachesPast(a, b.below) ? b.below : a.below;
  return below ? { from, below } : { from };
}
