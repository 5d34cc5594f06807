import {
  type Credentials,
  keptCredentials,
  readCredentials,
  writeCredentials,
} from '../platform/credentials-file.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { SECOND } from '../platform/duration.js';
import type { Platform } from '../platform/platform.js';
import {
  ALL_PERMISSIONS,
  createKey,
  createOrganization,
  findKeyBySecret,
  hasOrganizations,
} from './store.js';

/** Gives a new organization the records that it starts with. */
type Furnish = (trx: Transaction, oid: string) => Promise<void>;

/** False when this was not the first start. */
function createOwner({ sql, settings }: Platform, url: string, furnish: Furnish): Promise<boolean> {
  return sql.transaction(async (trx) => {
    await trx.raw("select pg_advisory_xact_lock(hashtext('scanfarm first start'))");
    if (await hasOrganizations(trx)) return false;
    const oid = await createOrganization(trx, 'default');
    await furnish(trx, oid);
    const secret = await createKey(trx, {
      oid,
      name: 'owner',
      permissions: [ALL_PERMISSIONS],
      is_operator: true,
    });
    // Written before the commit, so that a kill cannot leave an organization whose key nobody knows.
    await writeCredentials(settings.SCANFARM_DATA_DIR, { url, oid, secret });
    return true;
  });
}

async function firstThatOpens(sql: Sql, candidates: Credentials[]): Promise<Credentials | undefined> {
  for (const each of candidates) {
    if (await findKeyBySecret(sql, each.oid, each.secret)) return each;
  }
  return undefined;
}

async function isAnswering(url: string): Promise<boolean> {
  const answer = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(SECOND) }).catch(() => undefined);
  await answer?.body?.cancel();
  return answer?.ok ?? false;
}

/**
 * On the first start, creates an organization and its owner key, and writes them to the credentials file.
 * On later starts, keeps that file pointing at this database's key and at a process that answers.
 */
export async function ensureOwner(platform: Platform, url: string, furnish: Furnish): Promise<void> {
  if (await createOwner(platform, url, furnish)) return;
  const folder = platform.settings.SCANFARM_DATA_DIR;
  const saved = await readCredentials(folder).catch(() => undefined);
  const ours = await firstThatOpens(platform.sql, [
    ...(saved ? [saved] : []),
    ...(await keptCredentials(folder)),
  ]);
  if (!ours) return platform.log.warn('credentials.json in the data folder holds no key of this database');
  if (ours === saved && (saved.url === url || (await isAnswering(saved.url)))) return;
  await writeCredentials(folder, { ...ours, url });
}
