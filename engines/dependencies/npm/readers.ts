import type { Reader } from '../reader.js';

export const npmReaders: Reader[] = [];
