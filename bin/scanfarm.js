#!/usr/bin/env node
import { existsSync } from 'node:fs';

const main = new URL('../dist/src/main.js', import.meta.url);
if (existsSync(main)) await import(main.href);
else {
  console.error('scanfarm is not built yet; run `npm ci` in its folder.');
  process.exitCode = 2;
}
