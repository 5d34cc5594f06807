import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Engine } from '../../engines/core/gap.js';
import { isAtLeast, type Severity } from '../../engines/core/observation.js';
import { type UnstoredFinding, unstoredFindings } from '../findings/index.js';
import { errorCode, Failure } from '../platform/errors.js';
import { writeAtomically } from '../platform/files.js';
import { hashOf } from '../platform/hash.js';
import { VERSION } from '../platform/installation.js';
import type { Supervision } from '../platform/jobs/kind.js';
import { readSettings, type Settings } from '../platform/settings.js';
import { plural } from '../platform/text.js';
import {
  AnalysisPool,
  AVAILABLE_ENGINES,
  coverageOf,
  type InventoryOutcome,
  type JudgeOutcome,
} from '../scanning/index.js';
import { localUpkeep } from './local-mirror.js';
import { wantsColor } from './reports/columns.js';
import { warnOfGaps } from './reports/gap-lines.js';
import { renderSarif } from './reports/sarif.js';
import { renderTable } from './reports/table.js';
import { resolveTarget, type Target } from './target.js';
import { EXIT, print, warn, withProgress } from './terminal.js';

export interface ScanOptions {
  ref?: string;
  engines?: Engine[];
  format: string;
  output?: string;
  failOn?: Severity;
  advisories?: string;
  offline?: boolean;
  cacheDir?: string;
  cache: boolean;
}

interface Scanned extends JudgeOutcome {
  stats: InventoryOutcome['stats'];
}

async function analyze(
  target: Target,
  options: ScanOptions,
  settings: Settings,
  supervision: Supervision,
): Promise<Scanned> {
  const engines = options.engines ?? AVAILABLE_ENGINES;
  const upkeep = localUpkeep(settings);
  const cacheFile = join(
    settings.SCANFARM_CACHE_DIR,
    'inventories',
    hashOf(target.identity, engines.toSorted()).slice(0, 32),
  );
  const pool = new AnalysisPool(settings);
  try {
    pool.warm();
    await upkeep.importConfigured(supervision, true);
    const previous = options.cache ? await readFile(cacheFile).catch(() => undefined) : undefined;
    let commit: string | undefined;
    const { packed, feeds, stats } = await target.open(supervision, (source) => {
      if ('commit' in source) commit = source.commit;
      supervision.report({ phase: 'analyzing' });
      return pool.takeInventory({ source, engines, previous }, supervision);
    });
    await writeAtomically(cacheFile, packed);

    await upkeep.need(feeds);
    for (const failure of await upkeep.download(supervision, false, feeds)) warn(failure.message);
    const now = new Date();
    const sbom =
      options.format === 'cyclonedx'
        ? { name: target.name, version: commit, toolVersion: VERSION, time: now }
        : undefined;
    const task = {
      packed,
      mirrorFolder: upkeep.mirror.folder,
      now,
      maxAgeMs: settings.SCANFARM_MIRROR_MAX_AGE,
      sbom,
    };
    return { ...(await pool.judge(task, supervision)), stats };
  } finally {
    pool.close();
  }
}

function render({ format, output }: ScanOptions, scanned: Scanned, findings: UnstoredFinding[]): string {
  const { packages, gaps, stats } = scanned;
  if (scanned.sbom) return scanned.sbom.json;
  if (format === 'sarif') return JSON.stringify(renderSarif(findings, coverageOf(gaps)), null, 2);
  if (format === 'json') {
    const listed = packages.map(({ purl, path, line, direct, dev, chain }) => ({
      purl,
      path,
      line,
      direct,
      dev,
      chain,
    }));
    return JSON.stringify({ ...coverageOf(gaps), packages: listed, findings, stats }, null, 2);
  }
  const scope = `${plural(packages.length, 'package')} and ${plural(stats.files, 'file')}`;
  return renderTable({ findings, gaps, scope }, output === undefined && wantsColor());
}

async function writeReport(path: string, report: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${report}\n`);
  } catch (error) {
    throw new Failure(
      'cannot_write',
      `the report cannot be written to ${path} (${errorCode(error) ?? 'unknown error'})`,
    );
  }
}

export async function scan(targetText: string, options: ScanOptions): Promise<void> {
  const settings = readSettings(process.env, {
    SCANFARM_ADVISORIES: options.advisories,
    SCANFARM_OFFLINE: options.offline ? '1' : undefined,
    SCANFARM_CACHE_DIR: options.cacheDir,
  });
  if (options.engines?.every((engine) => !AVAILABLE_ENGINES.includes(engine))) {
    throw new Failure(
      'engine_unavailable',
      `this release has only the engines ${AVAILABLE_ENGINES.join(' and ')}`,
    );
  }
  const target = await resolveTarget(targetText, options.ref, settings);
  const scanned = await withProgress((supervision) => analyze(target, options, settings, supervision));
  // The URN is the same wherever the project is checked out, so that fingerprints are too.
  const subject = {
    urn: 'lcrn:1:-:local:Repository:.',
    type: 'Repository',
    name: target.name,
    account: 'local',
  };
  const findings = unstoredFindings(subject, scanned.seen);

  const report = render(options, scanned, findings);
  if (options.output === undefined) print(report);
  else await writeReport(options.output, report);
  const { gaps } = scanned;
  if (options.format !== 'table' || options.output !== undefined) warnOfGaps(gaps);
  if (gaps.length > 0) warn(`the scan is partial: ${coverageOf(gaps).scan_limits.join(', ')}`);

  const { failOn } = options;
  if (failOn && findings.some(({ severity }) => isAtLeast(severity, failOn)))
    process.exitCode = EXIT.findings;
  else if (failOn && gaps.length > 0) process.exitCode = EXIT.partial;
}
