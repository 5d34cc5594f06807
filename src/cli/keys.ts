import { z } from 'zod';
import { keyAnswer, newKeyAnswer } from '../access/index.js';
import { Failure } from '../platform/errors.js';
import { ok } from '../platform/server/api.js';
import { type ClientOptions, FarmClient } from './client.js';
import { handOverKey } from './new-key.js';
import { minuteOf, printColumns } from './reports/columns.js';
import { print, printable, printJson } from './terminal.js';

interface KeyOptions extends ClientOptions {
  user?: boolean;
  ingestion?: boolean;
}

function routeOf({ user, ingestion }: KeyOptions): string {
  if (ingestion) return '/v1/insight/{oid}/ingestion_keys';
  return user ? '/v1/user/keys' : '/v1/orgs/{oid}/keys';
}

async function keysOf(client: FarmClient, options: KeyOptions): Promise<z.output<typeof keyAnswer>[]> {
  const answer = await client.call(routeOf(options), z.record(z.string(), z.record(z.string(), keyAnswer)));
  return Object.values(answer[options.ingestion ? 'keys' : 'api_keys'] ?? {});
}

export async function create(
  name: string,
  options: KeyOptions & { perms?: string[]; ipRange?: string; save?: string },
): Promise<void> {
  const { user, ingestion, perms } = options;
  if (!user && !ingestion && !perms)
    throw new Failure('invalid_option', 'say what the key may do, as in --perms cloudsec.get,cloudsec.set');
  const client = await FarmClient.open(options);
  const { url, oid, uid } = client.credentials;
  await handOverKey(options.save, async () => {
    const body = { [ingestion ? 'name' : 'key_name']: name, perms, allowed_ip_range: options.ipRange };
    const { secret } = await client.call(routeOf(options), newKeyAnswer, body);
    return { url, oid, uid: user ? uid : undefined, secret };
  });
}

export async function list(options: KeyOptions & { format: string }): Promise<void> {
  const keys = await keysOf(await FarmClient.open(options), options);
  if (options.format === 'json') return printJson({ keys });
  const rows = keys.map((key) => [
    key.key_hash,
    key.name,
    key.allowed_ip_range ?? '',
    minuteOf(key.last_used_at) || 'never',
    key.permissions.join(','),
  ]);
  printColumns(['ID', 'NAME', 'ONLY FROM', 'LAST USED (UTC)', 'PERMISSIONS'], rows, 'No keys.');
}

export async function revoke(named: string, options: KeyOptions): Promise<void> {
  const client = await FarmClient.open(options);
  const [key, another] = (await keysOf(client, options)).filter(
    ({ key_hash: id, name }) => named === id || named === name,
  );
  if (!key) throw new Failure('key_not_found', 'no key has that id or name; see `scanfarm key list`');
  if (another)
    throw new Failure('ambiguous_key', 'several keys have that name; give the id from `scanfarm key list`');
  await client.call(
    routeOf(options),
    ok,
    options.ingestion ? { name: key.name } : { key_hash: key.key_hash },
    'DELETE',
  );
  print(printable(`Revoked ${key.name}.`));
}
