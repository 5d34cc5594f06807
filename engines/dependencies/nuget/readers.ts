import type { Reader } from '../reader.js';
import { centralVersionsAlone } from './central-versions.js';
import { packagesConfig } from './packages-config.js';
import { packagesLock } from './packages-lock.js';
import { projectFile } from './project-file.js';

export const nugetReaders: Reader[] = [centralVersionsAlone, packagesConfig, packagesLock, projectFile];
