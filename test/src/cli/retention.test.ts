import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { DAY, HOUR } from '../../../src/platform/duration.js';
import { temporaryFolder } from '../../../src/platform/files.js';
import { cli } from '../../support/farm.js';
import { commit, scratchFolder } from '../../support/scratch.js';

afterEach(() => vi.unstubAllEnvs());

function leave(parent, name, ageMs) {
  const [folder, then] = [path.join(parent, name), new Date(Date.now() - ageMs)];
  fs.mkdirSync(folder, { recursive: true });
  fs.utimesSync(folder, then, then);
  return folder;
}

test('a scan removes the inventories and clones that no scan has used for 30 days', async () => {
  const cache = scratchFolder();
  const left = ['inventories', 'clones'].flatMap((kind) => [
    leave(path.join(cache, kind), 'recent', 29 * DAY),
    leave(path.join(cache, kind), 'old', 31 * DAY),
  ]);
  await cli(['scan', commit({ 'a.txt': 'a' }), '--engines', 'secrets', '--cache-dir', cache]);
  expect(left.map((folder) => fs.existsSync(folder))).toEqual([true, false, true, false]);
});

test('a new temporary folder clears those of its purpose that were left a day ago, and no others', async () => {
  const parent = scratchFolder();
  const left = [
    leave(parent, 'scanfarm-helm-in-use', 23 * HOUR),
    leave(parent, 'scanfarm-helm-left', 25 * HOUR),
    leave(parent, 'another-program', 25 * HOUR),
  ];
  vi.stubEnv('TMPDIR', parent);
  expect(path.dirname(await temporaryFolder('helm'))).toBe(parent);
  expect(left.map((folder) => fs.existsSync(folder))).toEqual([true, false, true]);
});
