import { advisoryFrom, type OsvRecord, osvRecord } from '../../engines/dependencies/advisories/osv.js';
import type { Ecosystem } from '../../engines/dependencies/ecosystem.js';
import { packageItem } from '../../engines/dependencies/packages.js';
import { feedJson, feedShape } from './feed-text.js';
import type { Entry } from './keyed-file.js';

/** Whole seconds, because OSV's list of changes and its records give times to different precision. */
export function secondsOf(time: string | undefined): number {
  return Math.floor(Date.parse(time ?? '') / 1000) || 0;
}

/** A withdrawn record keeps an entry with no key, so that a sync knows that it has seen it. */
export function osvEntry(record: OsvRecord, ecosystem: Ecosystem): Entry<unknown> {
  const advisory = advisoryFrom(record, ecosystem);
  const keys = advisory?.affected.map(({ name }) => packageItem(ecosystem, name)) ?? [];
  return {
    id: record.id,
    modified: secondsOf(record.modified),
    keys: [...new Set(keys)],
    value: advisory ?? null,
  };
}

export function parseOsv(name: string, bytes: Uint8Array): OsvRecord {
  return feedShape(name, osvRecord, feedJson(name, bytes));
}

export async function* recordsInZip(path: string, name: string): AsyncIterable<OsvRecord> {
  const { jsonFilesIn } = await import('./zip.js');
  for await (const file of jsonFilesIn(path, name)) yield parseOsv(file.name, file.bytes);
}

export async function* entriesInZip(
  path: string,
  name: string,
  ecosystem: Ecosystem,
): AsyncIterable<Entry<unknown>> {
  for await (const record of recordsInZip(path, name)) yield osvEntry(record, ecosystem);
}
