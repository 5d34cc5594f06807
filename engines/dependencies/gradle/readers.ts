import type { Reader } from '../reader.js';

export const gradleReaders: Reader[] = [];
