import { resolve } from 'node:path';
import { z } from 'zod';
import {
  type Feed,
  type FeedReport,
  feedReport,
  type FeedUpdate,
  OSV_FEEDS,
  reportFeeds,
  throwAny,
  updateFeeds,
} from '../feeds/index.js';
import { readCredentials } from '../platform/credentials-file.js';
import { Failure } from '../platform/errors.js';
import { accepted } from '../platform/server/api.js';
import { readSettings } from '../platform/settings.js';
import { type ClientOptions, FarmClient } from './client.js';
import { localUpkeep } from './local-mirror.js';
import { columns, wantsColor } from './reports/columns.js';
import { print, printJson, warn, withProgress } from './terminal.js';

export interface AdvisoryOptions extends ClientOptions {
  cacheDir?: string;
  local?: boolean;
  format: string;
}

/** The farm's mirror through its API, or the one in the cache folder. */
interface MirrorControl {
  title: string;
  sync(feeds: Feed[]): Promise<void>;
  importFrom(folder: string): Promise<void>;
  report(): Promise<FeedReport[]>;
}

function farmControl(client: FarmClient): MirrorControl {
  async function run(action: string, body: object): Promise<void> {
    const { job_id: jobId } = await client.call(`/v1/feeds/${action}`, accepted, body);
    await client.waitFor(`/v1/feeds/jobs/${jobId}`);
  }
  return {
    title: `The mirror of the farm at ${client.credentials.url}`,
    sync: (feeds) => run('sync', { feeds }),
    importFrom: (folder) => run('import', { folder }),
    report: async () => (await client.call('/v1/feeds', z.object({ feeds: z.array(feedReport) }))).feeds,
  };
}

async function controlFor(options: AdvisoryOptions): Promise<MirrorControl> {
  const settings = readSettings(process.env, { SCANFARM_CACHE_DIR: options.cacheDir });
  const mayBeFarm = !options.local && options.cacheDir === undefined;
  if (options.dataDir !== undefined || (mayBeFarm && (await readCredentials(settings.SCANFARM_DATA_DIR)))) {
    if (options.dataDir === undefined)
      warn("this is the farm's mirror; add --local for the one that `scan` uses");
    return farmControl(await FarmClient.open(options));
  }
  const upkeep = localUpkeep(settings);
  async function run(request: FeedUpdate): Promise<void> {
    throwAny(await withProgress((supervision) => updateFeeds(upkeep, request, supervision)));
  }
  return {
    title: `The mirror of \`scanfarm scan\`, in ${upkeep.mirror.folder}`,
    sync: (feeds) => upkeep.wantOrDefault(feeds).then(() => run({ mode: 'all' })),
    importFrom: (folder) => run({ mode: 'import', folder }),
    report: () => reportFeeds(upkeep),
  };
}

async function actAndShow(
  options: AdvisoryOptions,
  act?: (control: MirrorControl) => Promise<void>,
): Promise<void> {
  const control = await controlFor(options);
  await act?.(control);
  const feeds = await control.report();
  if (options.format === 'json') return printJson({ feeds });
  const rows = feeds.map(({ feed, state, records, synced_at: syncedAt, last_error: error }) => [
    feed,
    state,
    syncedAt ? records.toLocaleString('en') : '',
    syncedAt?.slice(0, 16).replace('T', ' ') ?? '',
    error ?? '',
  ]);
  print(
    [
      control.title,
      ...columns(['FEED', 'STATE', 'RECORDS', 'UPDATED (UTC)', 'LAST ERROR'], rows, wantsColor()),
    ].join('\n'),
  );
}

export function sync(names: string[], options: AdvisoryOptions): Promise<void> {
  const feeds = names.map((name) => {
    const feed = OSV_FEEDS.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!feed)
      throw new Failure(
        'unknown_ecosystem',
        `there is no ecosystem ${name}; there are ${OSV_FEEDS.join(', ')}`,
      );
    return feed;
  });
  return actAndShow(options, (control) => control.sync(feeds));
}

export function importFrom(folder: string, options: AdvisoryOptions): Promise<void> {
  return actAndShow(options, (control) => control.importFrom(resolve(folder)));
}

export function status(options: AdvisoryOptions): Promise<void> {
  return actAndShow(options);
}
