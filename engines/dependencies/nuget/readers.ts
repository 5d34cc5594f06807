import type { Reader } from '../reader.js';

export const nugetReaders: Reader[] = [];
