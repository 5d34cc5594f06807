import type { Reader } from '../reader.js';
import { goMod } from './go-mod.js';

export const goReaders: Reader[] = [goMod];
