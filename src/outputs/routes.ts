import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { findRecord } from '../hive/index.js';
import type { Transaction } from '../platform/database/database.js';
import { nextCursor, pageOf, pageQuery, readCursor, rowNumber } from '../platform/database/paging.js';
import { Refusal } from '../platform/errors.js';
import { eventIdOf } from '../platform/events/ledger.js';
import { READ_EVENTS } from '../platform/events/routes.js';
import type { Platform } from '../platform/platform.js';
import { type Api, oidParams, ok, principalOf, scopeOf, time } from '../platform/server/api.js';
import { OUTPUT_HIVE, outputRecord } from './record.js';
import {
  afresh,
  deliveriesOf,
  type Delivery,
  DELIVERY_STATES,
  listDeliveries,
  type Output,
  outputRow,
  withEvents,
} from './store.js';

const params = oidParams.extend({ name: z.string() });

const deliveryAnswer = z
  .object({
    event_id: z.string(),
    sequence: z.number(),
    event_type: z.string(),
    state: z.enum(DELIVERY_STATES),
    attempts: z.number(),
    attempted_at: time.nullable(),
    next_attempt_at: time.nullable(),
    error: z.string().nullable().describe('Why the last attempt failed.'),
  })
  .meta({ id: 'Delivery' });

const listing = {
  summary: "An output's deliveries, newest first",
  params,
  querystring: z.strictObject({ state: z.enum(DELIVERY_STATES).optional(), ...pageQuery }),
  response: {
    200: z.object({
      deliveries: z.array(deliveryAnswer),
      paused_until: time.nullable(),
      lost_through: z
        .number()
        .describe('Unless 0, retention removed events up to this one before all were sent.'),
      next_cursor: nextCursor,
    }),
  },
};

const sequence = z.number().int().min(1);
const replay = z.strictObject({
  sequences: z
    .array(sequence)
    .min(1)
    .max(1000)
    .optional()
    .describe('These deliveries, whatever their state.'),
  from_sequence: sequence
    .optional()
    .describe('Every event from this one on, even from before the output was made.'),
});

const replaying = {
  summary: 'Send events again; with no body, the dead letters',
  params,
  body: replay.nullish(),
  response: { 200: ok.extend({ replayed: z.number() }) },
};

type Request = Pick<FastifyRequest, 'principal'> & { params: { name: string } };

async function outputOf(sql: Platform['sql'], request: Request): Promise<Output> {
  const output = await sql<Output>('outputs')
    .where({ ...scopeOf(request), name: request.params.name })
    .first();
  if (output) return output;
  throw new Refusal(404, 'output_not_found', 'there is no such output');
}

async function sendAgain(
  { vault, clock }: Platform,
  trx: Transaction,
  request: Request,
  asked: z.infer<typeof replay>,
): Promise<number> {
  const { sequences, from_sequence: from } = asked;
  const output = await outputOf(trx, request);
  const [current] = await outputRow(trx, output).update({ paused_until: null }).returning('position');
  if (from === undefined) {
    const chosen = sequences
      ? deliveriesOf(trx, output).whereIn('sequence', sequences)
      : deliveriesOf(trx, output).where({ state: 'dead' });
    return chosen.update(afresh(clock()));
  }
  if (sequences)
    throw new Refusal(400, 'invalid_request', 'give `sequences` or `from_sequence`, not both', 'sequences');
  if (!principalOf(request).may(READ_EVENTS))
    throw new Refusal(
      401,
      'missing_permission',
      `sending earlier events needs the permission ${READ_EVENTS}`,
    );
  const stored = await findRecord(trx, vault, { ...output, hive: OUTPUT_HIVE });
  if (!stored || !current) return 0;
  return listDeliveries(
    trx,
    output,
    outputRecord.parse(stored.data),
    [from - 1, Number(current.position)],
    clock(),
  );
}

export function outputRoutes(api: Api, platform: Platform): void {
  const { sql, clock } = platform;
  const base = '/v1/outputs/:oid/:name';

  api.get(
    `${base}/deliveries`,
    { config: { permission: 'output.get', segmented: true }, schema: listing },
    async (request) => {
      const { state, cursor, limit } = request.query;
      const output = await outputOf(sql, request);
      const query = withEvents(deliveriesOf(sql, output)).select('deliveries.*', 'event_type');
      const last = readCursor(cursor, rowNumber);
      if (last) query.where('deliveries.sequence', '<', last);
      if (state) query.where({ state });
      const rows: (Delivery & { event_type: string })[] = await query
        .orderBy('deliveries.sequence', 'desc')
        .limit(limit + 1);
      const [page, next] = pageOf(rows, limit, (row) => row.sequence);
      const deliveries = page.map((row) => ({
        ...row,
        event_id: eventIdOf(output.oid, row.sequence),
        sequence: Number(row.sequence),
        next_attempt_at: row.state === 'pending' ? row.due_at : null,
      }));
      const pause = output.paused_until;
      return {
        deliveries,
        paused_until: pause && pause > clock() ? pause : null,
        lost_through: Number(output.lost_through),
        next_cursor: next,
      };
    },
  );

  const config = { permission: 'output.set', segmented: true, audit: ['sequences', 'from_sequence'] };
  api.post(`${base}/replay`, { config, schema: replaying }, async (request) => ({
    ok: true as const,
    replayed: await sql.transaction((trx) => sendAgain(platform, trx, request, request.body ?? {})),
  }));
}
