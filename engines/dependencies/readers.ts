import { cargoReaders } from './cargo/readers.js';
import { cocoapodsReaders } from './cocoapods/readers.js';
import { composerReaders } from './composer/readers.js';
import { goReaders } from './go/readers.js';
import { gradleReaders } from './gradle/readers.js';
import { mavenReaders } from './maven/readers.js';
import { npmReaders } from './npm/readers.js';
import { nugetReaders } from './nuget/readers.js';
import { pythonReaders } from './python/readers.js';
import type { Reader } from './reader.js';
import { rubyReaders } from './ruby/readers.js';
import { swiftReaders } from './swift/readers.js';

export const READERS: Reader[] = [
  ...cargoReaders,
  ...cocoapodsReaders,
  ...composerReaders,
  ...goReaders,
  ...gradleReaders,
  ...mavenReaders,
  ...npmReaders,
  ...nugetReaders,
  ...pythonReaders,
  ...rubyReaders,
  ...swiftReaders,
];
