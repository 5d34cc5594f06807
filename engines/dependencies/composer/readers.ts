import { screened } from '../locking/screen.js';
import type { Reader } from '../reader.js';
import { composerJsonReader } from './composer-json.js';
import { composerLockReader } from './composer-lock.js';

export const composerReaders: Reader[] = [composerJsonReader, composerLockReader].map(screened);
