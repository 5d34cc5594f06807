import type { Product } from './products.js';
import { type Span, startingWith } from './span.js';

/** The releases that a text admits. Codenames are looked up late, because a refresh brings new ones. */
export type Admitted = { spans: Span[] } | { codenames: string[] };

/** A place where a file names a runtime or a distribution. It holds no date, so that it can be cached. */
export interface RuntimeUse {
  product: Product;
  path: string;
  line: number;
  /** The version, range or image as written, shortened. */
  declared: string;
  admits: Admitted;
  /** The file names the oldest release that the code is built for, and it may run on a newer one. */
  isMinimum?: boolean;
  /** Other files that gave a variable its value. */
  alsoRead?: string[];
}

/** Follows whatever is current or installed, or is not a release of this product. */
export const FLOATING: Admitted = { spans: [] };

export function pinnedTo(numbers: number[] | undefined): Admitted | undefined {
  return numbers && { spans: [startingWith(numbers)] };
}
