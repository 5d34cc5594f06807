import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measure, SCANFARM } from './measure.js';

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
    scanfarm: (folder, ...flags) => measure([...SCANFARM, 'scan', folder, ...ours, ...flags]),
    peer: (folder) =>
      measure(['osv-scanner', 'scan', 'source', ...theirs, folder], { env, goodStatuses: [0, 1] }),
  };
}
