import { gunzipSync, gzipSync } from 'node:zlib';
import type { Analysis } from '../../engines/core/analyzer.js';
import type { Engine, Gap } from '../../engines/core/gap.js';
import type { Package } from '../../engines/dependencies/packages.js';
import type { RuntimeUse } from '../../engines/eol/index.js';
import { cleanJson } from '../platform/text.js';

const MAX_REPORT_BYTES = 20 * 1024 * 1024;

export interface UnitResult<Fact> extends Analysis<Fact> {
  analyzer: string;
  unit: string;
  /** Undefined when the result came from a timeout or a crash, and must not be used again. */
  basis?: {
    digest: string;
    /** The blob id of each file that it read; null for one that it looked for in vain. */
    reads: [path: string, state: string | null][];
    /** A hash of each listing. */
    lists: [glob: string, hash: string][];
  };
}

/**
 * All that the engines found in one snapshot, before advisories and dates are applied. It is what a
 * re-match judges again, and it is the next scan's cache.
 */
export interface Inventory {
  format: 1;
  engines: Engine[];
  /** Gaps that belong to no unit. */
  gaps: Gap[];
  dependencies: UnitResult<Package>[];
  eol: UnitResult<RuntimeUse>[];
}

export function unitsOf(inventory: Inventory | undefined): UnitResult<unknown>[] {
  return inventory ? [...inventory.dependencies, ...inventory.eol] : [];
}

function pack(inventory: Inventory): Buffer {
  return gzipSync(cleanJson(inventory), { level: 3 });
}

/** Past the size limit, the largest units become gaps. */
export function packInventory(inventory: Inventory, maxBytes: number = MAX_REPORT_BYTES): Buffer {
  let packed = pack(inventory);
  if (packed.length <= maxBytes) return packed;
  const sized = (['dependencies', 'eol'] as const)
    .flatMap((engine) =>
      inventory[engine].map((result) => ({ engine, result, size: JSON.stringify(result).length })),
    )
    .sort((a, b) => a.size - b.size);
  while (packed.length > maxBytes && sized.length > 0) {
    let excess = sized.reduce((total, { size }) => total + size, 0) * (1 - maxBytes / packed.length);
    for (let largest = sized.pop(); largest; largest = excess > 0 ? sized.pop() : undefined) {
      const { engine, result, size } = largest;
      const reason = 'its results were left out to keep the report under 20 MiB';
      const gap = {
        engine,
        path: result.unit,
        code: 'report_too_large',
        reason,
        holds: [{ path: result.unit }],
      };
      Object.assign(result, { facts: [], gaps: [gap], basis: undefined });
      excess -= size;
    }
    packed = pack(inventory);
  }
  return packed;
}

/** Undefined when the bytes are damaged or of another format. */
export function unpackInventory(packed: Uint8Array | undefined): Inventory | undefined {
  try {
    const inventory: Inventory | undefined = packed && JSON.parse(gunzipSync(packed).toString());
    return inventory?.format === 1 ? inventory : undefined;
  } catch {
    return undefined;
  }
}
