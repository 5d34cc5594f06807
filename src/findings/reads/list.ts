import { z } from 'zod';
import { cursorText, cursorTime, pageOf, pageQuery, readCursor } from '../../platform/database/paging.js';
import type { Finding } from '../finding.js';
import { present } from '../present.js';
import type { FindingRow } from '../row.js';
import { selectFindings, selectors, type View } from './filters.js';

const rank = z.number().int().min(0).max(1000);

/** Each ends in the id, so no two findings tie. */
const SORTS = {
  lc_risk: { columns: ['lc_risk', 'finding_id'], position: z.tuple([rank, cursorText]) },
  severity: {
    columns: ['severity_rank', 'lc_risk', 'finding_id'],
    position: z.tuple([rank, rank, cursorText]),
  },
  first_seen: { columns: ['first_seen', 'finding_id'], position: z.tuple([cursorTime, cursorText]) },
  due_at: { columns: ['due_at', 'finding_id'], position: z.tuple([cursorTime.nullable(), cursorText]) },
} as const;

export const listQuery = selectors.extend({
  sort: z.enum(['lc_risk', 'severity', 'first_seen', 'due_at']).default('lc_risk'),
  order: z
    .enum(['asc', 'desc'])
    .optional()
    .describe('`desc`, but `asc` for `due_at`, where undated findings come last either way.'),
  ...pageQuery,
});
export type ListQuery = z.output<typeof listQuery>;

type Position = (string | number | null)[];

export async function listFindings(view: View, query: ListQuery): Promise<[Finding[], string]> {
  const { sort, order = sort === 'due_at' ? 'asc' : 'desc', limit } = query;
  const { columns, position } = SORTS[sort];
  const name = `${sort} ${order}`;
  const last: Position | undefined = readCursor(query.cursor, z.tuple([z.literal(name), position]))?.[1];

  function walk(
    by: readonly string[],
    from: Position | undefined,
    count: number,
  ): ReturnType<typeof selectFindings> {
    const rows = selectFindings(view, query)
      .orderBy(by.map((column) => ({ column, order })))
      .limit(count);
    const comparison = `(${by.join(', ')}) ${order === 'desc' ? '<' : '>'} (${by.map(() => '?').join(', ')})`;
    return from ? rows.whereRaw(comparison, from) : rows;
  }

  async function datedThenUndated(): Promise<FindingRow[]> {
    const isPastDated = last?.[0] === null;
    const dated: FindingRow[] = isPastDated
      ? []
      : await walk(columns, last, limit + 1).whereNotNull('due_at');
    if (dated.length > limit) return dated;
    const undated: FindingRow[] = await walk(
      ['finding_id'],
      isPastDated ? last.slice(1) : undefined,
      limit + 1 - dated.length,
    ).whereNull('due_at');
    return [...dated, ...undated];
  }

  const rows: FindingRow[] = await (sort === 'due_at' ? datedThenUndated() : walk(columns, last, limit + 1));
  const [page, cursor] = pageOf(rows, limit, (row) => [name, columns.map((column) => row[column])]);
  return [page.map((row) => present(row, view.now)), cursor];
}

export async function findFinding({ sql, scope, now }: View, id: string): Promise<Finding | undefined> {
  const row = await sql<FindingRow>('findings')
    .where({ ...scope, finding_id: id })
    .first();
  return row && present(row, now);
}
