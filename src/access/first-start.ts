import { readCredentials, writeCredentials } from '../platform/credentials-file.js';
import type { Platform } from '../platform/platform.js';
import {
  ALL_PERMISSIONS,
  createKey,
  createOrganization,
  findKeyBySecret,
  hasOrganizations,
} from './store.js';

/**
 * On the first start, creates an organization and its owner key, and writes them to the credentials file.
 * On later starts, keeps the address in that file current.
 */
export async function ensureOwner({ sql, settings }: Platform, url: string): Promise<void> {
  const folder = settings.SCANFARM_DATA_DIR;
  await sql.transaction(async (trx) => {
    await trx.raw("select pg_advisory_xact_lock(hashtext('scanfarm first start'))");
    if (await hasOrganizations(trx)) {
      const saved = await readCredentials(folder).catch(() => undefined);
      const isOurs = saved && saved.url !== url && (await findKeyBySecret(trx, saved.oid, saved.secret));
      if (isOurs) await writeCredentials(folder, { ...saved, url });
      return;
    }
    const oid = await createOrganization(trx, 'default');
    const secret = await createKey(trx, {
      oid,
      name: 'owner',
      permissions: [ALL_PERMISSIONS],
      is_operator: true,
    });
    // Written before the commit, so that a kill cannot leave an organization whose key nobody knows.
    await writeCredentials(folder, { url, oid, secret });
  });
}
