import type { Reader } from '../reader.js';
import { pomXml } from './pom-xml.js';

export const mavenReaders: Reader[] = [pomXml];
