import { HIDDEN, hidden, type HiveDefinition, isSecretReference, unhidden } from '../hive/index.js';
import { Failure, Refusal } from '../platform/errors.js';
import { READ_EVENTS } from '../platform/events/routes.js';
import type { Platform } from '../platform/platform.js';
import { receiverUrl } from '../platform/receiver.js';
import { OUTPUT_HIVE, type OutputRecord, outputRecord } from './record.js';
import { signingKeyOf } from './signing.js';
import { saveOutput } from './store.js';

/** What a secret holds is checked when it is used. */
function checkInline(field: string, text: string | undefined, check: (text: string) => unknown): void {
  try {
    if (text && !isSecretReference(text)) check(text);
  } catch (error) {
    throw error instanceof Failure
      ? new Refusal(400, error.code, `data.${field}: ${error.message}`, `data.${field}`)
      : error;
  }
}

function checkPermissions(
  data: OutputRecord,
  previous: OutputRecord | undefined,
  may: (permission: string) => boolean,
): void {
  if (!may(READ_EVENTS))
    throw new Refusal(
      401,
      'missing_permission',
      `sending events somewhere needs the permission ${READ_EVENTS}`,
    );
  const usesAnotherSecret = (['url', 'secret'] as const).some(
    (field) => isSecretReference(data[field] ?? '') && data[field] !== previous?.[field],
  );
  if (usesAnotherSecret && !may('secret.get'))
    throw new Refusal(401, 'missing_permission', 'using a stored secret needs the permission secret.get');
}

export function outputHive({ guard }: Platform): HiveDefinition<OutputRecord> {
  return {
    name: OUTPUT_HIVE,
    schema: outputRecord,
    accept(given, previous, may) {
      checkPermissions(given, previous, may);
      if (given.url === HIDDEN && given.format !== 'slack')
        throw new Refusal(
          400,
          'invalid_record',
          'data.url: give it again, as the format has changed',
          'data.url',
        );
      const url = unhidden(given.url, previous?.url, 'data.url');
      const secret = given.secret && unhidden(given.secret, previous?.secret, 'data.secret');
      checkInline('url', url, (text) => receiverUrl(guard, text));
      checkInline('secret', secret, signingKeyOf);
      return { ...given, url, secret };
    },
    // Slack's URL is all that it takes to post there.
    present: (data) => ({
      ...data,
      url: data.format === 'slack' ? hidden(data.url) : data.url,
      secret: data.secret && hidden(data.secret),
    }),
    saved: saveOutput,
    async deleted(trx, oid, name) {
      await trx('outputs').where({ oid, name }).delete();
    },
  };
}
