import { screened } from '../locking/screen.js';
import type { Reader } from '../reader.js';
import { manifestReaders } from './manifest-readers.js';
import { pipfileLockReader } from './pipfile-lock.js';
import { poetryLockReader } from './poetry-lock.js';
import { requirementsInReader } from './requirements-in.js';
import { requirementsTxtReader } from './requirements-txt.js';
import { uvLockReader } from './uv-lock.js';

export const pythonReaders: Reader[] = [
  ...manifestReaders,
  pipfileLockReader,
  poetryLockReader,
  requirementsInReader,
  requirementsTxtReader,
  uvLockReader,
].map(screened);
