import { applyClaim, type Claim } from '../findings/index.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import type { Failure } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import type { Platform } from '../platform/platform.js';
import { cleanJson } from '../platform/text.js';
import { coverageOf, type InventoryOutcome, type JudgeOutcome, statsOf } from '../scanning/index.js';
import { type Repository, type RepositoryKey, repositoryRow, subjectOf } from './repositories.js';

const SOURCE = 'hosted';
/** `scan_limits` still names every kind of gap, and `stats.gaps` counts them all. */
const MAX_STORED_GAPS = 1000;

interface Run {
  id: string;
  requestedAt: Date;
  generation: number;
}

export interface ScanResult {
  branch: string | undefined;
  commit: string | undefined;
  inventory: InventoryOutcome;
  judgement: JudgeOutcome;
  renames: Map<string, string>;
  sbomKey: string | undefined;
}

export async function loadInventory(sql: Sql, { oid, urn }: RepositoryKey): Promise<Buffer | undefined> {
  const [packed]: Buffer[] = await sql('inventories').where({ oid, urn }).pluck('packed');
  return packed;
}

function sbomFolder({ oid, urn }: RepositoryKey): string {
  return `sboms/${oid}/${hashOf(urn).slice(0, 32)}`;
}

/** Stored under its content, before the commit that names it, so an outdated attempt overwrites nothing. */
export async function putSbom(
  { blobs }: Platform,
  key: RepositoryKey,
  judgement: JudgeOutcome,
): Promise<string | undefined> {
  if (!judgement.sbom || !judgement.hasManifests) return undefined;
  const blobKey = `${sbomFolder(key)}/${judgement.sbom.digest}.json`;
  if (!(await blobs.has(blobKey))) await blobs.put(blobKey, judgement.sbom.json);
  return blobKey;
}

/** Keeps the one before too, because a link to it may still be valid. */
export async function pruneSboms(
  { blobs }: Platform,
  before: Repository,
  current: string | undefined,
): Promise<void> {
  if (current !== before.sbom_key)
    await blobs.prune(
      sbomFolder(before),
      [before.sbom_key, current].flatMap((key) => key ?? []),
    );
}

async function storeJudgement(
  trx: Transaction,
  repository: Repository,
  { checked, gaps, passedOver, seen, feeds }: JudgeOutcome,
  run: Run & Pick<Claim, 'isFresh' | 'renames' | 'removed'>,
): Promise<object> {
  const { oid, urn } = repository;
  const { generation, isFresh, renames, removed } = run;
  const runId = `${run.requestedAt.toISOString()} ${run.id}`;
  const claim = {
    subject: subjectOf(repository),
    source: SOURCE,
    generation,
    runId,
    isFresh,
    checked,
    gaps: [...gaps, ...passedOver],
    seen,
    renames,
    removed,
  };
  const findings = await applyClaim(trx, oid, claim, new Date());
  const { scan_status: status, scan_limits: limits, gaps: named } = coverageOf(gaps);
  await trx('repositories')
    .where({ oid, urn })
    .update({
      scan_status: status,
      scan_limits: cleanJson(limits),
      gaps: cleanJson(named.slice(0, MAX_STORED_GAPS)),
      stats: trx.raw("coalesce(stats, '{}') || ?::jsonb", [cleanJson({ gaps: gaps.length })]),
      judged_with: cleanJson(feeds),
    });
  return { scan_status: status, scan_limits: limits, findings };
}

/** Stores all that a scan of the default branch found, and gives the job's result. */
export async function storeScan(
  trx: Transaction,
  repository: Repository,
  run: Run,
  scan: ScanResult,
): Promise<object> {
  const { oid, urn } = repository;
  const { branch = null, commit = null, inventory, judgement, renames } = scan;
  const stats = { ...statsOf(inventory.stats, judgement), packages: judgement.packages.length };
  await trx('inventories')
    .insert({ oid, urn, packed: Buffer.from(inventory.packed) })
    .onConflict(['oid', 'urn'])
    .merge();
  await trx('repositories')
    .where({ oid, urn })
    .update({
      default_branch: branch,
      commit_id: commit,
      stats: cleanJson(stats),
      sbom_key: scan.sbomKey ?? null,
      scanned_at: trx.fn.now(),
      last_error: null,
      last_error_code: null,
      last_error_at: null,
    });
  const removed = new Set([...inventory.vanished.keys()].filter((path) => !renames.has(path)));
  const outcome = await storeJudgement(trx, repository, judgement, {
    ...run,
    isFresh: true,
    renames,
    removed,
  });
  return { repo: repository.repo, branch, commit, ...outcome, stats };
}

export async function storeRematch(
  trx: Transaction,
  repository: Repository,
  run: Run,
  judgement: JudgeOutcome,
): Promise<object> {
  const outcome = await storeJudgement(trx, repository, judgement, {
    ...run,
    isFresh: false,
    renames: new Map(),
    removed: new Set(),
  });
  return { repo: repository.repo, ...outcome };
}

/** The last status and results stay as they were. */
export async function storeFailure(trx: Transaction, key: RepositoryKey, failure: Failure): Promise<void> {
  await repositoryRow(trx, key).update({
    last_error: failure.summary,
    last_error_code: failure.code,
    last_error_at: new Date(),
  });
}

/** As `storeFailure`; and it is not re-matched again until a scan has succeeded. */
export async function storeRematchFailure(
  trx: Transaction,
  key: RepositoryKey,
  failure: Failure,
): Promise<void> {
  await storeFailure(trx, key, failure);
  await trx('repositories').where({ oid: key.oid, urn: key.urn }).update({ judged_with: null });
}
