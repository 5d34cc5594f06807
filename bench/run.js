// Times scanfarm beside OSV-Scanner, offline and on the same advisories. See docs/benchmarks.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { compareCheckouts } from './checkouts.js';
import { compareLargeMirror } from './large-mirror.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { advisories: { type: 'string' }, records: { type: 'string', default: '250000' } },
});
if (positionals.length > 0 && !values.advisories)
  throw new Error('checkouts need --advisories, a folder of <Ecosystem>/all.zip');

const scratch = mkdtempSync(join(tmpdir(), 'scanfarm-bench-'));
try {
  console.log(`${cpus().length} cores (${cpus()[0].model}), Node ${process.version}\n`);
  if (positionals.length > 0)
    compareCheckouts(positionals, resolve(values.advisories), join(scratch, 'checkouts'));
  else compareLargeMirror(Number(values.records), scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
