#!/usr/bin/env node
// A built-in module that is imported, rather than asked for, loads all its parts first.
const { existsSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');

const main = new URL('../dist/src/main.js', import.meta.url);
if (!existsSync(main)) {
  console.error('scanfarm is not built yet; run `npm ci` in its folder.');
  process.exitCode = 2;
} else if (process.argv[2] === 'scan') createRequire(import.meta.url)('./quick.cjs').run('scan');
else void (await import(main.href)).main();
