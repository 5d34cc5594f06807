import type { Knex } from 'knex';
import { closeSubjects } from '../findings/index.js';
import { expiryOf, type HiveRecord } from '../hive/index.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { millisecondsOf } from '../platform/duration.js';
import { Refusal } from '../platform/errors.js';
import type { ProviderRecord } from './provider-record.js';
import { repositoryUrn } from './repositories.js';

const DEFAULT_REFRESH = '6h';
const ROWS_PER_WRITE = 1000;

export interface ConnectionKey {
  oid: string;
  name: string;
}

/** Connections that are enabled and have not expired. */
export function connectionsInForce(sql: Sql): Knex.QueryBuilder {
  return sql('connections').whereRaw('enabled and (expires_at is null or expires_at > now())');
}

export async function isConnectionInForce(sql: Sql, oid: string, name: string): Promise<boolean> {
  return (await connectionsInForce(sql).where({ oid, name }).first('name')) !== undefined;
}

/** Across organizations, for the schedule. */
export function connectionsDue(sql: Sql): Promise<ConnectionKey[]> {
  return connectionsInForce(sql)
    .whereRaw("(swept_at is null or swept_at + refresh_ms * interval '1 millisecond' <= now())")
    .select('oid', 'name');
}

export async function markSwept(trx: Transaction, { oid, name }: ConnectionKey): Promise<void> {
  await trx('connections').where({ oid, name }).update({ swept_at: trx.fn.now() });
}

/** A repository that is no longer listed is no longer the organization's concern, so its findings close. */
async function dropRepositories(
  trx: Transaction,
  oid: string,
  connection: string,
  keep: string[],
): Promise<void> {
  const dropped: { urn: string }[] = await trx('repositories')
    .where({ oid, connection })
    .whereRaw('urn <> all(?)', [keep])
    .delete()
    .returning('urn');
  await closeSubjects(
    trx,
    oid,
    dropped.map(({ urn }) => urn),
  );
}

export async function removeConnection(trx: Transaction, oid: string, name: string): Promise<void> {
  await dropRepositories(trx, oid, name, []);
  await trx('connections').where({ oid, name }).delete();
}

/** Makes the tables say what the record says, so that a repository can be scanned as soon as it is saved. */
export async function saveConnection(
  trx: Transaction,
  { oid, name, data, metadata }: HiveRecord<ProviderRecord>,
  formerName: string | undefined,
): Promise<void> {
  const provider = data.provider_type;
  const schedule = {
    refresh_ms: millisecondsOf(data.refresh ?? DEFAULT_REFRESH),
    expires_at: expiryOf(metadata) ?? null,
  };
  await trx('connections')
    .insert({ oid, name, provider, enabled: metadata.enabled, ...schedule })
    .onConflict(['oid', 'name'])
    .merge();
  if (formerName !== undefined && formerName !== name) {
    await trx('repositories').where({ oid, connection: formerName }).update({ connection: name });
    await removeConnection(trx, oid, formerName);
  }

  const rows = data.repositories.map(({ repo, url }) => {
    return { oid, urn: repositoryUrn(oid, provider, repo), provider, repo, connection: name, url };
  });
  const urns = rows.map(({ urn }) => urn);
  const taken: { repo: string; connection: string } | undefined = await trx('repositories')
    .where({ oid })
    .whereNot({ connection: name })
    .whereRaw('urn = any(?)', [urns])
    .first('repo', 'connection');
  if (taken) {
    const cause = `${taken.repo} is already listed by the connection ${taken.connection}`;
    throw new Refusal(409, 'repository_exists', cause, 'data.repositories');
  }
  await dropRepositories(trx, oid, name, urns);
  for (let at = 0; at < rows.length; at += ROWS_PER_WRITE) {
    await trx('repositories')
      .insert(rows.slice(at, at + ROWS_PER_WRITE))
      .onConflict(['oid', 'urn'])
      .merge(['url']);
  }
}
