import type { Reader } from '../reader.js';

export const cargoReaders: Reader[] = [];
