import type { Reader } from '../reader.js';
import { podfile } from './podfile.js';
import { podfileLock } from './podfile-lock.js';

export const cocoapodsReaders: Reader[] = [podfile, podfileLock];
