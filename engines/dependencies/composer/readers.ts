import type { Reader } from '../reader.js';

export const composerReaders: Reader[] = [];
