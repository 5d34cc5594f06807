import type { Reader } from '../reader.js';

export const goReaders: Reader[] = [];
