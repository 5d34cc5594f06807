import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { isPassing, Refusal, Throttled } from '../errors.js';

const CLIENT_ERRORS: Record<number, string> = { 413: 'body_too_large', 415: 'unsupported_media_type' };

function asRefusal(error: FastifyError, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  if (hasZodFastifySchemaValidationErrors(error)) {
    const [issue] = error.validation;
    const parameter = issue?.instancePath.slice(1).replaceAll('/', '.') || undefined;
    const where = parameter ?? error.validationContext ?? 'request';
    return new Refusal(400, 'invalid_request', `${where}: ${issue?.message ?? 'invalid'}`, parameter);
  }
  const status = error.statusCode ?? 500;
  if (status < 500) return new Refusal(status, CLIENT_ERRORS[status] ?? 'invalid_request', error.message);
  request.log.error({ err: error }, 'a request failed');
  if (isPassing(error)) return new Refusal(503, 'unavailable', 'the database is not answering; try again');
  return new Refusal(500, 'internal_error', `an unexpected error; the server has logged it as ${request.id}`);
}

export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, message, code, parameter, passing } = asRefusal(error, request);
  if (error instanceof Throttled) void reply.headers(error.headers);
  void reply
    .status(status)
    .send({ error: message, error_code: code, parameter, ...(passing && { retryable: true }) });
}
