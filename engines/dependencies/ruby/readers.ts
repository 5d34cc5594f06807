import { screened } from '../locking/screen.js';
import type { Reader } from '../reader.js';
import { gemfileLockReader } from './gemfile-lock.js';
import { gemfileReader } from './gemfile.js';

export const rubyReaders: Reader[] = [gemfileLockReader, gemfileReader].map(screened);
