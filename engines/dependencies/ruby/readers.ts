import type { Reader } from '../reader.js';

export const rubyReaders: Reader[] = [];
