import { join } from 'node:path';
import { noteRecordError, resolveSecret } from '../../hive/index.js';
import { Failure } from '../../platform/errors.js';
import { hashOf } from '../../platform/hash.js';
import type { Platform } from '../../platform/platform.js';
import { scopeFrom } from '../../platform/scope.js';
import type { Settings } from '../../platform/settings.js';
import { type Clone, parseRemoteUrl, withClone } from '../../scanning/index.js';
import { PROVIDER_HIVE, readProviderRecord } from '../provider-record.js';
import type { Repository } from '../repositories.js';
import { fileTransport } from './file-transport.js';
import { httpTransport } from './http-transport.js';
import { sshTransport } from './ssh-transport.js';
import type { Transport } from './transport.js';

/** The record's metadata says whether its credentials could be found. */
async function credentialsOf(platform: Platform, repository: Repository, text: string): Promise<string> {
  const address = { oid: repository.oid, hive: PROVIDER_HIVE, name: repository.connection };
  const secret = await resolveSecret(platform, scopeFrom(repository), text).catch(async (error: unknown) => {
    if (error instanceof Failure) await noteRecordError(platform.sql, address, error.summary);
    throw error;
  });
  await noteRecordError(platform.sql, address, null);
  return secret;
}

async function openTransport(platform: Platform, repository: Repository): Promise<Transport> {
  const { oid, connection, url } = repository;
  const { settings, guard } = platform;
  const remote = parseRemoteUrl(url);
  if (remote.transport === 'file') return fileTransport(remote.path, settings.SCANFARM_LOCAL_REPOS);

  const record = await readProviderRecord(platform, oid, connection);
  // Credentials go only to the URLs that they were saved with.
  if (!record?.repositories.some((listed) => listed.url === url)) {
    throw new Failure('connection_changed', 'the connection changed as the scan began', { passing: true });
  }
  const secret = record.credentials && (await credentialsOf(platform, repository, record.credentials));
  if (remote.transport !== 'ssh') return httpTransport(remote, secret, guard);
  const memoryFile = join(settings.SCANFARM_DATA_DIR, 'known-hosts', oid);
  return sshTransport(remote, secret, guard, { pinned: record.known_hosts, memoryFile });
}

export function clonesFolder(settings: Settings, oid: string): string {
  return join(settings.SCANFARM_DATA_DIR, 'clones', oid);
}

export function cloneName({ urn, url }: Pick<Repository, 'urn' | 'url'>): string {
  return hashOf(urn, url).slice(0, 32);
}

/** Lends the organization's clone of the repository, connected to its remote under the operator's rules. */
export async function withRepository<Result>(
  platform: Platform,
  repository: Repository,
  terms: { signal: AbortSignal; withHistory: boolean },
  use: (clone: Clone) => Promise<Result>,
): Promise<Result> {
  const { settings } = platform;
  const transport = await openTransport(platform, repository);
  try {
    return await withClone(
      join(clonesFolder(settings, repository.oid), cloneName(repository)),
      { access: transport.access, maxBytes: settings.SCANFARM_MAX_REPO_MB * 2 ** 20, ...terms },
      use,
    );
  } finally {
    await transport.close();
  }
}
