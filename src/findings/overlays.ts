import type { Knex } from 'knex';
import type { Sql } from '../platform/database/database.js';
import type { Scope } from '../platform/scope.js';
import { type Overlay, OVERLAY_COLUMNS, type Projected, PROJECTED_COLUMNS } from './row.js';
import type { Worklist } from './worklist.js';

export interface Revision {
  before: Projected;
  after: Projected;
}

/** Findings without their bodies. */
export function projectedRows(sql: Sql, scope: Scope): Knex.QueryBuilder<Projected, Projected[]> {
  return sql<Projected>('findings').where(scope).select(PROJECTED_COLUMNS);
}

export function withIds<Query extends Knex.QueryBuilder>(query: Query, ids: string[]): Query {
  query.whereRaw('finding_id = any(?)', [ids]);
  return query;
}

function differs({ before, after }: Revision, column: keyof Overlay): boolean {
  const [old, fresh] = [before[column], after[column]];
  return old instanceof Date && fresh instanceof Date ? +old !== +fresh : old !== fresh;
}

function typeOf(column: keyof Overlay): string {
  if (column.endsWith('_at')) return 'timestamptz';
  return column === 'lc_risk' ? 'smallint' : 'text';
}

/** Writes the findings that have changed, and of those only the columns in which some differ. Gives their number. */
export async function saveOverlays({ trx, oid }: Worklist, revisions: Revision[]): Promise<number> {
  const changed = revisions.filter((revision) => OVERLAY_COLUMNS.some((column) => differs(revision, column)));
  if (changed.length === 0) return 0;
  const columns = OVERLAY_COLUMNS.filter((column) => changed.some((revision) => differs(revision, column)));
  const rows = changed.map(({ after }) => [after.finding_id, ...columns.map((column) => after[column])]);
  const assignments = columns.map((column, at) => `${column} = (given->>${at + 1})::${typeOf(column)}`);
  await trx.raw(
    `update findings set ${assignments.join(', ')}
     from jsonb_array_elements(:rows::jsonb) as given
     where oid = :oid and finding_id = given->>0`,
    { oid, rows: JSON.stringify(rows) },
  );
  return changed.length;
}
