import type { Reader } from '../reader.js';
import { buildScript } from './build-script.js';
import { gradleLockfile } from './gradle-lockfile.js';
import { versionCatalog } from './version-catalog.js';

export const gradleReaders: Reader[] = [buildScript, gradleLockfile, versionCatalog];
