import { z } from 'zod';
import { DAY, durationText, millisecondsOf, SECOND } from '../platform/duration.js';
import { userGlob } from '../platform/user-glob.js';

export const OUTPUT_HIVE = 'output';
/** The longest that the retries of one event may take. */
export const RETRY_HORIZON = 7 * DAY;

const DEFAULT_RETRIES = ['5s', '1m', '5m', '30m', '2h', '6h', '12h', '24h'];

const retries = z
  .array(durationText.refine((text) => millisecondsOf(text) >= SECOND, 'must be 1s or more'))
  .max(20)
  .refine(
    (pauses) => pauses.reduce((sum, pause) => sum + millisecondsOf(pause), 0) <= RETRY_HORIZON,
    'must come to 7d or less',
  );

export const outputRecord = z
  .strictObject({
    url: z
      .string()
      .min(1)
      .max(2000)
      .describe('An https URL, or `hive://secret/<name>` for one that holds a token.'),
    secret: z
      .string()
      .max(1000)
      .optional()
      .describe('The signing key: `whsec_` and base64, other text as it is, or `hive://secret/<name>`.'),
    format: z.enum(['webhook', 'slack']).default('webhook'),
    event_types: z.array(userGlob.min(1)).max(100).default([]).describe('Globs. None means every type.'),
    retries: retries
      .default(DEFAULT_RETRIES)
      .describe('The pauses between attempts. After the last, the event is a dead letter.'),
  })
  .refine(({ format, secret }) => format === 'slack' || secret, {
    path: ['secret'],
    error: 'a webhook is signed; make a key with `echo whsec_$(openssl rand -base64 32)`',
  });
export type OutputRecord = z.output<typeof outputRecord>;
