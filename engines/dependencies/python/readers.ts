import type { Reader } from '../reader.js';

export const pythonReaders: Reader[] = [];
