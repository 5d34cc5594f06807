import type { Reader } from '../reader.js';
import { bunLockReader } from './bun-lock.js';
import { screened } from '../locking/screen.js';
import { packageJsonReader } from './package-json.js';
import { packageLockReader } from './package-lock.js';
import { pnpmLockReader } from './pnpm-lock.js';
import { yarnLockReader } from './yarn-lock.js';

export const npmReaders: Reader[] = [
  bunLockReader,
  packageJsonReader,
  packageLockReader,
  pnpmLockReader,
  yarnLockReader,
].map(screened);
