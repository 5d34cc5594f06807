import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Refusal } from '../errors.js';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Who is calling. */
export interface Principal {
  oid: string;
  /** The name of the key, for the record of who changed what. */
  name: string;
  may(permission: string): boolean;
}

/** A route that needs no token. Everything else names a permission, in which `{param}` is a path parameter. */
export const PUBLIC = 'public';

declare module 'fastify' {
  interface FastifyContextConfig {
    permission?: string;
  }
  interface FastifyRequest {
    principal?: Principal;
  }
}

export function principalOf(request: Pick<FastifyRequest, 'principal'>): Principal {
  if (!request.principal) throw new Refusal(401, 'unauthorized', 'this route needs a bearer token');
  return request.principal;
}

export const errorBody = z
  .object({
    error: z.string(),
    error_code: z.string().optional(),
    parameter: z.string().optional(),
    retryable: z.boolean().optional(),
  })
  .meta({ id: 'Error' });

export const oidParams = z.object({ oid: z.uuid() });
export const accepted = z.object({ accepted: z.literal(true), job_id: z.string() });
export const ok = z.object({ ok: z.literal(true) });

/** RFC 3339 in an answer; the handler gives a Date. */
export const time = z.codec(z.iso.datetime(), z.date(), {
  decode: (text) => new Date(text),
  encode: (date) => date.toISOString(),
});

/** Absent means not filtered. */
export const selector = z.stringbool().optional();

const MAX_FILTER_VALUES = 100;

/** A query key that may repeat. Values past the limit are dropped. */
export function repeatable<Value>(value: z.ZodType<Value>): z.ZodType<Value[] | undefined> {
  const asList = (given: unknown): unknown[] => [given].flat().slice(0, MAX_FILTER_VALUES);
  return z.preprocess(asList, z.array(value)).optional();
}
