import { join } from 'node:path';
import { noteRecordError, resolveSecret } from '../../hive/index.js';
import { Failure } from '../../platform/errors.js';
import { hashOf } from '../../platform/hash.js';
import type { Platform } from '../../platform/platform.js';
import { type Clone, parseRemoteUrl, withClone } from '../../scanning/index.js';
import { PROVIDER_HIVE, readProviderRecord } from '../provider-record.js';
import type { Repository } from '../repositories.js';
import { fileTransport } from './file-transport.js';
import { httpTransport } from './http-transport.js';
import { sshTransport } from './ssh-transport.js';
import type { Transport } from './transport.js';

/** The record's metadata says whether its credentials could be found. */
async function credentialsOf(platform: Platform, oid: string, name: string, text: string): Promise<string> {
  const address = { oid, hive: PROVIDER_HIVE, name };
  const secret = await resolveSecret(platform, oid, text).catch(async (error: unknown) => {
    if (error instanceof Failure) await noteRecordError(platform.sql, address, error.summary);
    throw error;
  });
  await noteRecordError(platform.sql, address, null);
  return secret;
}

async function openTransport(platform: Platform, { oid, connection, url }: Repository): Promise<Transport> {
  const { settings, guard } = platform;
  const remote = parseRemoteUrl(url);
  if (remote.transport === 'file') return fileTransport(remote.path, settings.SCANFARM_LOCAL_REPOS);

  const record = await readProviderRecord(platform, oid, connection);
  // Credentials go only to the URLs that they were saved with.
  if (!record?.repositories.some((listed) => listed.url === url)) {
    throw new Failure('connection_changed', 'the connection changed as the scan began', { passing: true });
  }
  const secret = record.credentials && (await credentialsOf(platform, oid, connection, record.credentials));
  if (remote.transport !== 'ssh') return httpTransport(remote, secret, guard);
  const memoryFile = join(settings.SCANFARM_DATA_DIR, 'known-hosts', oid);
  return sshTransport(remote, secret, guard, { pinned: record.known_hosts, memoryFile });
}

/** Lends the organization's clone of the repository, connected to its remote under the operator's rules. */
export async function withRepository<Result>(
  platform: Platform,
  repository: Repository,
  terms: { signal: AbortSignal; withHistory: boolean },
  use: (clone: Clone) => Promise<Result>,
): Promise<Result> {
  const { SCANFARM_DATA_DIR: dataFolder, SCANFARM_MAX_REPO_MB: maxMegabytes } = platform.settings;
  const home = join(
    dataFolder,
    'clones',
    repository.oid,
    hashOf(repository.urn, repository.url).slice(0, 32),
  );
  const transport = await openTransport(platform, repository);
  try {
    return await withClone(
      home,
      { access: transport.access, maxBytes: maxMegabytes * 2 ** 20, ...terms },
      use,
    );
  } finally {
    await transport.close();
  }
}
