import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../bin/scanfarm.js', import.meta.url));
const RUNS = 3;

/** GNU time gives the peak memory of the largest process. */
function measure(command, { scratch, env, goodStatuses = [0] }) {
  const usage = join(scratch, 'usage');
  const started = performance.now();
  const run = spawnSync('time', ['-q', '-f', '%M', '-o', usage, ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  });
  const seconds = (performance.now() - started) / 1000;
  if (!goodStatuses.includes(run.status))
    throw new Error(`${command[0]} failed: ${run.error?.message ?? run.stderr}`);
  return { seconds, megabytes: Number(readFileSync(usage, 'utf8')) / 1024, report: JSON.parse(run.stdout) };
}

export function median(run) {
  return Array.from({ length: RUNS }, run).sort((a, b) => a.seconds - b.seconds)[(RUNS - 1) / 2];
}

/** Both tools, set up to read the same export and to download nothing. */
export function toolsOn(advisories, scratch) {
  mkdirSync(join(scratch, 'peer'), { recursive: true });
  symlinkSync(advisories, join(scratch, 'peer', 'osv-scanner'));
  // An empty configuration, so that a repository's own list of ignored advisories does not apply.
  const config = join(scratch, 'empty.toml');
  writeFileSync(config, '');
  const ours = [
    '--format',
    'json',
    '--engines',
    'dependencies',
    '--offline',
    '--advisories',
    advisories,
    '--cache-dir',
    join(scratch, 'cache'),
  ];
  const theirs = [
    '--format',
    'json',
    '--recursive',
    '--offline',
    '--no-resolve',
    '--no-ignore',
    '--no-call-analysis',
    'all',
    '--all-packages',
    '--all-vulns',
    '--config',
    config,
  ];
  const env = { OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: join(scratch, 'peer') };
  return {
    scanfarm: (folder, ...flags) =>
      measure([process.execPath, BIN, 'scan', folder, ...ours, ...flags], { scratch }),
    peer: (folder) =>
      measure(['osv-scanner', 'scan', 'source', ...theirs, folder], { scratch, env, goodStatuses: [0, 1] }),
  };
}

export function printRow(label, { seconds, megabytes }, peer) {
  const ratio = peer ? `${(seconds / peer.seconds).toFixed(2)} of the peer's time` : '';
  console.log(
    `  ${label.padEnd(34)}${seconds.toFixed(2).padStart(7)} s${megabytes.toFixed(0).padStart(7)} MB   ${ratio}`.trimEnd(),
  );
}
