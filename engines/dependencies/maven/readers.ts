import type { Reader } from '../reader.js';

export const mavenReaders: Reader[] = [];
