import type { Analyzer } from '../core/analyzer.js';
import { analyzerFor } from './analyzer.js';
import type { Package } from './packages.js';
import { READERS } from './readers.js';
import { unsupportedFormats } from './unsupported.js';

export const DEPENDENCY_ANALYZERS: Analyzer<Package>[] = [...READERS.map(analyzerFor), unsupportedFormats];
