import { type HiveDefinition, isSecretReference } from '../hive/index.js';
import { Failure, Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { parseRemoteUrl } from '../scanning/index.js';
import { removeConnection, saveConnection } from './connections.js';
import { checkLocalPath } from './git/file-transport.js';
import { requestSweep } from './jobs.js';
import { PROVIDER_HIVE, type ProviderRecord, providerRecord } from './provider-record.js';

/** Stands for inline credentials in what is read. Writing it back keeps them. */
const HIDDEN = '[hidden]';

/** Refuses what is plainly out of bounds. The worker checks again, with DNS, at each fetch. */
async function checkUrls({ guard, settings }: Platform, { repositories }: ProviderRecord): Promise<void> {
  const names = new Set<string>();
  for (const [index, { repo, url }] of repositories.entries()) {
    const field = `data.repositories.${index}`;
    if (names.has(repo)) throw new Refusal(400, 'invalid_record', `${repo} is listed twice`, `${field}.repo`);
    names.add(repo);
    try {
      const remote = parseRemoteUrl(url);
      if (remote.transport === 'file') await checkLocalPath(remote.path, settings.SCANFARM_LOCAL_REPOS);
      else guard.checkHost(remote.host);
    } catch (error) {
      throw error instanceof Failure
        ? new Refusal(400, error.code, `${repo}: ${error.message}`, `${field}.url`)
        : error;
    }
  }
}

/** Pointing a secret at a new URL reveals it to that host. */
function sendsSecretSomewhereNew(data: ProviderRecord, previous: ProviderRecord | undefined): boolean {
  if (data.credentials !== HIDDEN && !isSecretReference(data.credentials ?? '')) return false;
  if (data.credentials !== HIDDEN && data.credentials !== previous?.credentials) return true;
  const known = new Set(previous?.repositories.map(({ url }) => url));
  return data.repositories.some(({ url }) => !known.has(url));
}

export function providerHive(platform: Platform): HiveDefinition<ProviderRecord> {
  return {
    name: PROVIDER_HIVE,
    schema: providerRecord,
    async accept(data, previous, may) {
      await checkUrls(platform, data);
      if (sendsSecretSomewhereNew(data, previous) && !may('secret.get')) {
        throw new Refusal(
          401,
          'missing_permission',
          'using a stored secret for a new URL needs the permission secret.get',
        );
      }
      if (data.credentials !== HIDDEN) return data;
      if (previous?.credentials) return { ...data, credentials: previous.credentials };
      throw new Refusal(400, 'invalid_record', 'there are no stored credentials to keep', 'data.credentials');
    },
    present: (data) =>
      data.credentials && !isSecretReference(data.credentials) ? { ...data, credentials: HIDDEN } : data,
    async saved(trx, record, formerName) {
      await saveConnection(trx, record, formerName);
      await requestSweep(platform, trx, record.oid, record.name);
    },
    deleted: removeConnection,
  };
}
