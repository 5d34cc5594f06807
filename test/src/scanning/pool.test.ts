import { expect, test } from 'vitest';
import { readSettings } from '../../../src/platform/settings.js';
import { AnalysisPool } from '../../../src/scanning/index.js';
import { unpackInventory } from '../../../src/scanning/inventory.js';
import { npmLock } from '../../support/advisories.js';
import { testEnvironment } from '../../support/farm.js';
import { writeFiles } from '../../support/scratch.js';

const lockOf = (count) =>
  npmLock(Object.fromEntries(Array.from({ length: count }, (_, at) => [`lib-${at}`, '1.0.0'])));

async function inventoryOf(folder, previous, limits) {
  const pool = new AnalysisPool({ ...readSettings(testEnvironment()), ...limits });
  const codeRules = { defaults: false, custom: [], disabled: [] };
  const task = {
    source: { folder },
    engines: ['dependencies'],
    secretKey: Buffer.of(1),
    codeRules,
    excludePaths: [],
    previous,
  };
  const supervision = { signal: new AbortController().signal, report() {} };
  const { packed } = await pool.takeInventory(task, supervision).finally(() => pool.close());
  const units = unpackInventory(packed).outputs.dependencies[0].results.map(
    ({ facts, gaps }) => gaps[0]?.code ?? facts.length,
  );
  return { packed, units };
}

test('a file that runs out of time or memory becomes a gap, hides no other, and is tried again next time', async () => {
  const folder = writeFiles({ 'small/package-lock.json': lockOf(1) });
  const first = await inventoryOf(folder);
  writeFiles({ 'large/package-lock.json': lockOf(100_000) }, folder);

  const hurried = await inventoryOf(folder, first.packed, { SCANFARM_FILE_TIMEOUT: 1 });
  expect(hurried.units).toEqual(['file_timeout', 1]);
  const starved = await inventoryOf(folder, hurried.packed, { SCANFARM_ANALYSIS_MEMORY_MB: 64 });
  expect(starved.units).toEqual(['analysis_crashed', 1]);
  expect((await inventoryOf(folder, starved.packed)).units).toEqual([100_000, 1]);
});
