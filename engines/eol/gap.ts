import type { Gap } from '../core/gap.js';
import { LABELS, type Product } from './products.js';

export function unknownVersionGap(use: { product: Product; path: string; line: number }, cause: string): Gap {
  const { product, path, line } = use;
  return {
    engine: 'eol',
    path,
    code: 'unknown_runtime_version',
    reason: `the ${LABELS[product]} version at line ${line} ${cause}`,
    holds: [{ path, item: product }],
  };
}
