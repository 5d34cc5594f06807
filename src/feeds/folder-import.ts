import { readFile } from 'node:fs/promises';
import { entriesFor, type OsvRecord, osvRecord } from '../../engines/dependencies/advisories/osv.js';
import { ECOSYSTEMS, type Ecosystem } from '../../engines/dependencies/ecosystem.js';
import { Failure } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import type { Supervision } from '../platform/jobs/kind.js';
import { type FeedContent, replaceFeeds } from './build.js';
import { badFeed, feedJson, feedShape, MAX_FEED_FILE } from './feed-text.js';
import type { FeedFile, Survey } from './folder-survey.js';
import type { Entry } from './keyed-file.js';
import type { Mirror } from './mirror.js';
import type { Feed } from './names.js';
import { entriesInZip, osvEntry, recordsInZip } from './osv-entries.js';
import { eolEntry, epssEntries, kevEntries } from './side-feeds.js';

type Entries = Map<string, Entry<unknown>>;

function bytesOf({ path, size }: FeedFile): Promise<Buffer> {
  if (size > MAX_FEED_FILE) throw badFeed(path, 'it is larger than 128 MiB');
  return readFile(path);
}

/** Other JSON may lie among the advisories; what claims to be one must be valid. */
function isAdvisory(data: unknown): boolean {
  return data instanceof Object && ('affected' in data || ('id' in data && 'modified' in data));
}

async function* recordsIn(file: FeedFile): AsyncIterable<OsvRecord> {
  if (/\.zip$/i.test(file.path)) return yield* recordsInZip(file.path, file.path);
  const data = feedJson(file.path, await bytesOf(file));
  for (const each of [data].flat().filter(isAdvisory)) yield feedShape(file.path, osvRecord, each);
}

/** Where a record appears twice, the newer copy wins. */
async function readLoose(files: FeedFile[], run: Supervision): Promise<Map<Feed, Entries>> {
  const feeds = new Map<Feed, Entries>();
  for (const [done, file] of files.entries()) {
    run.signal.throwIfAborted();
    run.report({ phase: 'reading advisories', done });
    for await (const record of recordsIn(file)) {
      for (const ecosystem of ECOSYSTEMS.filter((each) => entriesFor(record, each).length > 0)) {
        const feed = record.database_specific?.sample ? 'samples' : ecosystem;
        const entries: Entries = feeds.get(feed) ?? new Map();
        const [entry, slot] = [osvEntry(record, ecosystem), `${ecosystem} ${record.id}`];
        if (entry.modified >= (entries.get(slot)?.modified ?? -Infinity)) entries.set(slot, entry);
        feeds.set(feed, entries);
      }
    }
  }
  return feeds;
}

async function* archiveWith(
  loose: Entries,
  ecosystem: Ecosystem,
  { path }: FeedFile,
): AsyncIterable<Entry<unknown>> {
  for await (const entry of entriesInZip(path, path, ecosystem)) {
    const slot = `${ecosystem} ${entry.id}`;
    if ((loose.get(slot)?.modified ?? -Infinity) >= entry.modified) continue;
    loose.delete(slot);
    yield entry;
  }
  yield* loose.values();
}

async function contentsOf(survey: Survey, run: Supervision): Promise<FeedContent[]> {
  const { folder: origin, archives, kev, epss, eol } = survey;
  const loose = await readLoose(survey.loose, run);
  const looseTag = hashOf(survey.loose);
  const contents = new Map<Feed, FeedContent>();
  function add(feed: Feed, source: unknown, entries: FeedContent['entries']): void {
    contents.set(feed, { feed, origin, tag: hashOf(source, loose.has(feed) && looseTag), entries });
  }
  for (const [feed, entries] of loose) add(feed, undefined, entries.values());
  for (const [feed, file] of archives) add(feed, file, archiveWith(loose.get(feed) ?? new Map(), feed, file));
  if (kev) add('kev', kev, kevEntries(kev.path, await bytesOf(kev)));
  if (epss) add('epss', epss, epssEntries(epss.path, await bytesOf(epss)));
  const cycles = [...eol].map(async ([product, file]) => eolEntry(file.path, product, await bytesOf(file)));
  if (cycles.length > 0) add('eol', [...eol], await Promise.all(cycles));
  return [...contents.values()];
}

/** Replaces the feeds that the folder holds, and gives their names. Unchanged files are not indexed again. */
export async function importFolder(mirror: Mirror, survey: Survey, run: Supervision): Promise<Feed[]> {
  const contents = await contentsOf(survey, run);
  const tags = new Map((await mirror.statuses()).map(({ feed, content }) => [feed, content?.tag]));
  await replaceFeeds(
    mirror,
    contents.filter(({ feed, tag }) => tags.get(feed) !== tag),
    run,
  );
  for (const { feed } of contents) await mirror.confirm(feed);
  return contents.map(({ feed }) => feed);
}

/** For a person's request, where importing nothing is a mistake. */
export async function importSomething(mirror: Mirror, survey: Survey, run: Supervision): Promise<Feed[]> {
  const feeds = await importFolder(mirror, survey, run);
  if (feeds.length > 0) return feeds;
  const expected = '<Ecosystem>/all.zip, OSV JSON files, kev.json, epss*.csv.gz or eol/<product>.json';
  throw new Failure('invalid_feed', `${survey.folder} holds no feed; expected ${expected}`);
}
