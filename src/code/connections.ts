import type { Knex } from 'knex';
import { CLOUD_SECURITY } from '../access/index.js';
import { closeSubjects, subjectOfAnother, type Worklist } from '../findings/index.js';
import { expiryOf, type HiveRecord } from '../hive/index.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { millisecondsOf } from '../platform/duration.js';
import { Refusal } from '../platform/errors.js';
import { scopeFrom } from '../platform/scope.js';
import { settleFirstPass } from './first-pass.js';
import type { ProviderRecord } from './provider-record.js';
import { type Repository, repositoryUrn } from './repositories.js';

const DEFAULT_REFRESH = '6h';
const ROWS_PER_WRITE = 1000;

export interface ConnectionKey {
  oid: string;
  name: string;
  segment: string | null;
}

/** Connections that are enabled and have not expired, in organizations that are subscribed. */
export function connectionsInForce(sql: Sql): Knex.QueryBuilder {
  const subscribed = sql('organizations').whereRaw('? = any(subscriptions)', [CLOUD_SECURITY]).select('oid');
  return sql('connections')
    .whereRaw('enabled and (expires_at is null or expires_at > now())')
    .whereIn('oid', subscribed);
}

export async function isConnectionInForce(sql: Sql, oid: string, name: string): Promise<boolean> {
  return (await connectionsInForce(sql).where({ oid, name }).first('name')) !== undefined;
}

/** Across organizations, for the schedule. */
export function connectionsDue(sql: Sql): Promise<ConnectionKey[]> {
  return connectionsInForce(sql)
    .whereRaw("(swept_at is null or swept_at + refresh_ms * interval '1 millisecond' <= now())")
    .select('oid', 'name', 'segment');
}

export async function markSwept(trx: Transaction, { oid, name }: ConnectionKey): Promise<void> {
  await trx('connections').where({ oid, name }).update({ swept_at: trx.fn.now() });
}

/** A repository that is no longer listed is no longer the organization's concern, so its findings close. */
async function dropRepositories(worklist: Worklist, connection: string, keep: string[]): Promise<void> {
  const { trx, oid } = worklist;
  const dropped: { urn: string }[] = await trx('repositories')
    .where({ oid, connection })
    .whereRaw('urn <> all(?)', [keep])
    .delete()
    .returning('urn');
  await closeSubjects(
    worklist,
    dropped.map(({ urn }) => urn),
  );
}

export async function removeConnection(worklist: Worklist, name: string): Promise<void> {
  await dropRepositories(worklist, name, []);
  await worklist.trx('connections').where({ oid: worklist.oid, name }).delete();
}

async function checkUnlisted(
  trx: Transaction,
  { oid, name, segment }: ConnectionKey,
  urns: string[],
): Promise<void> {
  const taken: Pick<Repository, 'repo' | 'connection' | 'segment'> | undefined = await trx('repositories')
    .where({ oid })
    .whereNot({ connection: name })
    .whereRaw('urn = any(?)', [urns])
    .first('repo', 'connection', 'segment');
  const former = await subjectOfAnother(trx, scopeFrom({ oid, segment }), urns);
  if (former) {
    const cause = `the name ${former.split(':').at(-1)} is taken outside this key's segment; choose another`;
    throw new Refusal(409, 'repository_exists', cause, 'data.repositories');
  }
  if (!taken) return;
  const other =
    segment && segment !== taken.segment ? 'another connection' : `the connection ${taken.connection}`;
  throw new Refusal(
    409,
    'repository_exists',
    `${taken.repo} is already listed by ${other}`,
    'data.repositories',
  );
}

/** Makes the tables say what the record says, so that a repository can be scanned as soon as it is saved. */
export async function saveConnection(
  worklist: Worklist,
  record: HiveRecord<ProviderRecord>,
  formerName: string | undefined,
): Promise<void> {
  const { trx } = worklist;
  const { oid, name, segment, data, metadata } = record;
  const provider = data.provider_type;
  const [isFirstPass = true]: boolean[] = await trx('connections')
    .where({ oid, name: formerName ?? name })
    .pluck('is_in_first_pass');
  const schedule = {
    refresh_ms: millisecondsOf(data.refresh ?? DEFAULT_REFRESH),
    expires_at: expiryOf(metadata) ?? null,
  };
  await trx('connections')
    .insert({
      oid,
      name,
      segment,
      provider,
      enabled: metadata.enabled,
      is_in_first_pass: isFirstPass,
      ...schedule,
    })
    .onConflict(['oid', 'name'])
    .merge();
  if (formerName !== undefined && formerName !== name) {
    await trx('repositories').where({ oid, connection: formerName }).update({ connection: name });
    await removeConnection(worklist, formerName);
  }

  const shared = { oid, segment, provider, connection: name, is_awaited: isFirstPass };
  const rows = data.repositories.map(({ repo, url }) => ({
    ...shared,
    urn: repositoryUrn(oid, provider, repo),
    repo,
    url,
  }));
  const urns = rows.map(({ urn }) => urn);
  await checkUnlisted(trx, record, urns);
  await dropRepositories(worklist, name, urns);
  for (let at = 0; at < rows.length; at += ROWS_PER_WRITE) {
    await trx('repositories')
      .insert(rows.slice(at, at + ROWS_PER_WRITE))
      .onConflict(['oid', 'urn'])
      .merge(['url']);
  }
  await settleFirstPass(worklist, name);
}
