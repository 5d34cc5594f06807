import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../platform/duration.js';
import { isPassing } from '../platform/errors.js';
import { eventsAnswer } from '../platform/events/routes.js';
import { type ClientOptions, FarmClient } from './client.js';
import { print } from './terminal.js';

/** With `follow`, it outlasts a restart of the farm, and ends when its reader does. */
export async function events(
  options: ClientOptions & { after?: string; type?: string[]; follow?: boolean },
): Promise<void> {
  const client = await FarmClient.open(options);
  const query = new URLSearchParams([
    ['limit', '1000'],
    ...(options.type ?? []).map((type): [string, string] => ['event_type', type]),
  ]);
  if (options.after !== undefined) query.set('cursor', options.after);
  let isRead = true;
  process.stdout.once('error', () => (isRead = false));
  for (let hasAnswered = false; isRead; hasAnswered = true) {
    const page = await client
      .call(`/v1/events/{oid}?${query.toString()}`, eventsAnswer)
      .catch((error: unknown) => {
        if (!(hasAnswered && options.follow && isPassing(error))) throw error;
      });
    for (const event of page?.events ?? []) print(JSON.stringify(event));
    if (page) query.set('cursor', page.next_cursor);
    if (page?.has_more) continue;
    if (!options.follow) return;
    await sleep(SECOND);
  }
}
