import type { Knex } from 'knex';
import { z } from 'zod';
import { pageQuery } from '../database/paging.js';
import { Refusal } from '../errors.js';
import type { Platform } from '../platform.js';
import { type Api, oidParams, repeatable, scopeOf } from '../server/api.js';
import { eventAnswer, type EventRow, eventsBetween, extentOf, numberEvents, presentEvent } from './ledger.js';

export const READ_EVENTS = 'insight.evt.get';

const querystring = z.strictObject({
  cursor: z
    .string()
    .regex(/^\d{0,15}$/, 'must be a `next_cursor` of this list')
    .optional()
    .describe('`next_cursor` of the last read. Without it, the oldest event that is kept comes first.'),
  event_type: repeatable(
    z.string().regex(/^[\w.]*\*?$/, 'must be an event type, or the start of one and `*`'),
  ),
  limit: pageQuery.limit,
});

export const eventsAnswer = z.object({
  events: z.array(eventAnswer),
  next_cursor: z.string().describe('Never empty: keep it, and read on from there later.'),
  has_more: z.boolean(),
});

function whereType(query: Knex.QueryBuilder, types: string[]): void {
  query.where((any) => {
    for (const type of types) {
      if (type.endsWith('*')) any.orWhereRaw('starts_with(event_type, ?)', [type.slice(0, -1)]);
      else any.orWhere({ event_type: type });
    }
  });
}

export function eventRoutes(api: Api, { sql }: Platform): void {
  const config = { permission: READ_EVENTS, segmented: true };
  const schema = {
    summary: 'Read the ledger of events, oldest first',
    params: oidParams,
    querystring,
    response: { 200: eventsAnswer },
  };
  api.get('/v1/events/:oid', { config, schema }, async (request) => {
    const { cursor, event_type: types, limit } = request.query;
    const scope = scopeOf(request);
    await numberEvents(sql, scope.oid);
    const { last } = await extentOf(sql, scope.oid);
    const from = Number(cursor ?? 0);
    if (from > last) throw new Refusal(400, 'invalid_cursor', 'the cursor is past the end', 'cursor');

    const query = eventsBetween(sql, scope, from, last);
    whereType(query, types?.filter(Boolean) ?? []);
    const rows: EventRow[] = await query.orderBy('sequence').limit(limit + 1);
    // Checked after the read, so that a removal during it is noticed too.
    if (cursor && from < (await extentOf(sql, scope.oid)).removedThrough) {
      const cause = 'events after the cursor have passed their retention; start again without it';
      throw new Refusal(410, 'cursor_expired', cause, 'cursor');
    }
    const end = rows.length > limit ? rows[limit - 1]?.sequence : undefined;
    return {
      events: rows.slice(0, limit).map(presentEvent),
      next_cursor: end ?? String(last),
      has_more: end !== undefined,
    };
  });
}
