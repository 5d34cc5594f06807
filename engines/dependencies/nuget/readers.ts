import type { Reader } from '../reader.js';
import { packagesConfig } from './packages-config.js';
import { packagesLock } from './packages-lock.js';
import { projectFile } from './project-file.js';

export const nugetReaders: Reader[] = [packagesConfig, packagesLock, projectFile];
