import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { z } from 'zod';
import { nextCursor, pageOf, pageQuery, readCursor, rowNumber } from '../../platform/database/paging.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, oidParams, scopeOf, selector, unixTime } from '../../platform/server/api.js';
import type { AuditEntry } from '../audit.js';

/** The published client asks for the first page with this cursor. */
const FIRST_PAGE = '-';

const entryAnswer = z
  .object({
    ts: z.iso.datetime(),
    actor: z.string(),
    key_hash: z.string().nullable(),
    address: z.string(),
    event_type: z.string().describe('The method and the route.'),
    details: z.record(z.string(), z.unknown()),
    status: z.number().nullable().describe('Null while it runs, or if its process died before answering.'),
  })
  .meta({ id: 'AuditEntry' });

const schema = {
  summary: 'The audit trail of writes, newest first',
  params: oidParams,
  querystring: z.strictObject({
    start: unixTime.optional(),
    end: unixTime.optional(),
    event_type: z.string().optional(),
    actor: z.string().optional(),
    is_compressed: selector.describe('Gives `events` as the base64 of its gzipped JSON.'),
    ...pageQuery,
  }),
  response: {
    200: z.object({ events: z.union([z.array(entryAnswer), z.string()]), next_cursor: nextCursor }),
  },
};

function present({
  at,
  actor,
  key_id: key,
  address,
  action,
  details,
  status,
}: AuditEntry): z.infer<typeof entryAnswer> {
  return { ts: at.toISOString(), actor, key_hash: key, address, event_type: action, details, status };
}

export function auditRoutes(api: Api, { sql }: Platform): void {
  const config = { permission: 'audit.get', segmented: true };
  api.get('/v1/insight/:oid/audit', { config, schema }, async (request) => {
    const { start, end, event_type: action, actor, cursor, limit } = request.query;
    const query = sql<AuditEntry & { id: string }>('audit_entries').where(scopeOf(request));
    const last = readCursor(cursor === FIRST_PAGE ? undefined : cursor, rowNumber);
    if (last) query.where('id', '<', last);
    if (start) query.where('at', '>=', start);
    // The whole of its second counts.
    if (end) query.whereRaw("at < ?::timestamptz + interval '1 second'", [end]);
    if (action) query.where({ action });
    if (actor) query.where({ actor });
    const [page, next] = pageOf(await query.orderBy('id', 'desc').limit(limit + 1), limit, ({ id }) => id);
    const events = page.map(present);
    if (!request.query.is_compressed) return { events, next_cursor: next };
    return { events: (await promisify(gzip)(JSON.stringify(events))).toString('base64'), next_cursor: next };
  });
}
