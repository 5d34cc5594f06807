import { after } from '../platform/clock.js';
import { HOUR } from '../platform/duration.js';
import { hashOf } from '../platform/hash.js';
import type { Platform } from '../platform/platform.js';
import type { JudgeOutcome } from '../scanning/index.js';
import type { Repository, RepositoryKey } from './repositories.js';

/** That of one repository, or without `urn` of the whole organization. */
export function sbomFolder({ oid, urn }: { oid: string; urn?: string }): string {
  return urn === undefined ? `sboms/${oid}` : `sboms/${oid}/${hashOf(urn).slice(0, 32)}`;
}

/** Stored under its content, before the commit that names it, so an outdated attempt overwrites nothing. */
export async function putSbom(
  { blobs }: Platform,
  key: RepositoryKey,
  judgement: JudgeOutcome,
): Promise<string | undefined> {
  if (!judgement.sbom || !judgement.hasManifests) return undefined;
  const blobKey = `${sbomFolder(key)}/${judgement.sbom.digest}.json`;
  if (!(await blobs.renew(blobKey))) await blobs.put(blobKey, judgement.sbom.json);
  return blobKey;
}

/** Keeps the one before too, because a link to it may still be valid. */
export async function pruneSboms(
  { blobs, clock }: Platform,
  before: Repository,
  current: string | undefined,
): Promise<void> {
  if (current === before.sbom_key) return;
  if (before.sbom_key) await blobs.renew(before.sbom_key);
  const kept = new Set([before.sbom_key, current].flatMap((key) => key ?? []));
  await blobs.sweep(sbomFolder(before), kept, after(clock(), -HOUR));
}
