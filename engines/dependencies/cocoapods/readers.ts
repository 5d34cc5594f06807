import type { Reader } from '../reader.js';

export const cocoapodsReaders: Reader[] = [];
