import type { Reader } from '../reader.js';

export const swiftReaders: Reader[] = [];
