import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const manifestPath = createRequire(import.meta.url).resolve('#manifest');
const manifest: { version: string } = JSON.parse(readFileSync(manifestPath, 'utf8'));

export const INSTALL_FOLDER = dirname(manifestPath);
export const VERSION = manifest.version;
