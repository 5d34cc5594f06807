import type { Knex } from 'knex';
import type { Engine } from '../../engines/core/gap.js';
import { SEVERITIES } from '../../engines/core/observation.js';
import type { Transaction } from '../platform/database/database.js';
import { Failure } from '../platform/errors.js';
import { cleanJson } from '../platform/text.js';
import type { Claim, FindingState, Sighting, Trace } from './claim.js';
import type { FindingBody } from './finding.js';
import { reconcile } from './reconcile.js';

const ROWS_PER_WRITE = 500;

export interface FindingRow {
  oid: string;
  finding_id: string;
  fingerprint: string;
  subject: string;
  source: string;
  engine: Engine;
  trace: Trace;
  severity_rank: number;
  lc_risk: number;
  body: FindingBody;
  body_digest: string;
  first_seen: Date;
  last_seen: Date;
  closed_at: Date | null;
  closure_held_by: string | null;
}

export type ClaimCounts = Record<'opened' | 'updated' | 'unchanged' | 'closed' | 'closure_held', number>;

/** Higher is more severe. */
export function severityRank(severity: FindingBody['severity']): number {
  return SEVERITIES.length - SEVERITIES.indexOf(severity);
}

/** Also locks the subject until the transaction ends. */
async function takeGeneration(trx: Transaction, oid: string, claim: Claim): Promise<void> {
  const taken = await trx('claims')
    .insert({ oid, subject: claim.subject.urn, source: claim.source, generation: claim.generation })
    .onConflict(['oid', 'subject', 'source'])
    .merge()
    .where('claims.generation', '<', claim.generation)
    .returning('generation');
  if (taken.length === 0) throw new Failure('outdated', 'a later scan has already stored its results');
}

async function loadStates(
  trx: Transaction,
  oid: string,
  { subject, source }: Claim,
): Promise<FindingState[]> {
  const rows = await trx<FindingRow>('findings')
    .where({ oid, subject: subject.urn, source })
    .select(
      'finding_id',
      'fingerprint',
      'engine',
      'trace',
      'body_digest',
      'first_seen',
      'closed_at',
      'closure_held_by',
    );
  return rows.map((row) => ({
    id: row.finding_id,
    fingerprint: row.fingerprint,
    engine: row.engine,
    trace: row.trace,
    bodyDigest: row.body_digest,
    firstSeen: row.first_seen,
    isClosed: row.closed_at !== null,
    heldBy: row.closure_held_by ?? undefined,
  }));
}

function rowOf(oid: string, claim: Claim, { state, body }: Sighting, now: Date): object {
  const names = body.vulns.flatMap((vuln) => [vuln.purl, ...vuln.aliases]);
  return {
    oid,
    finding_id: state.id,
    fingerprint: state.fingerprint,
    subject: claim.subject.urn,
    source: claim.source,
    engine: state.engine,
    trace: cleanJson(state.trace),
    rule_id: body.rule_id,
    finding_class: body.finding_class,
    severity_rank: severityRank(body.severity),
    lc_risk: body.lc_risk,
    in_kev: body.in_kev,
    account: body.account,
    repo: body.repo ?? null,
    search_text: [body.title, body.rule_id, body.resource_name, body.location.path, ...names].join('\n'),
    body: cleanJson(body),
    body_digest: state.bodyDigest,
    first_seen: state.firstSeen,
    last_seen: now,
    closed_at: null,
    closure_held_by: null,
  };
}

/** Reconciles the claim with what is stored, and writes only what changed. */
export async function applyClaim(
  trx: Transaction,
  oid: string,
  claim: Claim,
  now: Date,
): Promise<ClaimCounts> {
  await takeGeneration(trx, oid, claim);
  const { opened, updated, unchanged, closed, held, moved } = reconcile(
    await loadStates(trx, oid, claim),
    claim,
    now,
  );
  const withIds = (ids: string[]): Knex.QueryBuilder =>
    trx('findings').where({ oid }).whereRaw('finding_id = any(?)', [ids]);

  const sightings = [...opened, ...updated];
  for (let at = 0; at < sightings.length; at += ROWS_PER_WRITE) {
    const rows = sightings.slice(at, at + ROWS_PER_WRITE).map((sighting) => rowOf(oid, claim, sighting, now));
    await trx('findings').insert(rows).onConflict(['oid', 'finding_id']).merge();
  }
  for (const { id, trace } of moved) {
    const location = trx.raw("jsonb_set(body, '{location,path}', to_jsonb(?::text))", [trace.anchor]);
    await withIds([id]).update({ trace: cleanJson(trace), body: location, body_digest: '' });
  }
  if (claim.isFresh && unchanged.length > 0) await withIds(unchanged).update({ last_seen: now });
  if (closed.length > 0) await withIds(closed).update({ closed_at: now, closure_held_by: null });
  if (held.length > 0) await withIds(held).update({ closure_held_by: claim.runId });
  return {
    opened: opened.length,
    updated: updated.length,
    unchanged: unchanged.length,
    closed: closed.length,
    closure_held: held.length,
  };
}

/** For subjects that are no longer the organization's to look after. */
export async function closeSubjects(trx: Transaction, oid: string, urns: string[]): Promise<void> {
  await trx('findings')
    .where({ oid, closed_at: null })
    .whereRaw('subject = any(?)', [urns])
    .update({ closed_at: trx.fn.now(), closure_held_by: null });
}
