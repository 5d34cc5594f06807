import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { SECOND } from '../platform/duration.js';
import { Failure } from '../platform/errors.js';

const PREFIX = 'whsec_';
const LEAST_BYTES = 16;

export function signingKeyOf(secret: string): Buffer {
  const text = secret.trim();
  const encoded = text.startsWith(PREFIX) ? text.slice(PREFIX.length) : undefined;
  if (encoded !== undefined && !z.base64().safeParse(encoded).success)
    throw new Failure('invalid_secret', `what follows ${PREFIX} must be base64`);
  const key = encoded === undefined ? Buffer.from(text) : Buffer.from(encoded, 'base64');
  if (key.length < LEAST_BYTES)
    throw new Failure('invalid_secret', `the signing key must be ${LEAST_BYTES} bytes or more`);
  return key;
}

/** The headers of Standard Webhooks. The id is the same in every attempt, so a receiver can drop a repeat. */
export function webhookHeaders(key: Buffer | undefined, id: string, body: string): Record<string, string> {
  // The receiver compares this with its own clock.
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const signature = key && createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    ...(signature && { 'webhook-signature': `v1,${signature}` }),
  };
}
