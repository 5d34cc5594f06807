import type { Reader } from '../reader.js';
import { packageResolved } from './package-resolved.js';
import { packageSwift } from './package-swift.js';

export const swiftReaders: Reader[] = [packageResolved, packageSwift];
