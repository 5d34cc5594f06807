import { z } from 'zod';
import { broken, type Source } from '../../core/formats/shape.js';
import { parseToml, tableLines } from '../../core/formats/toml.js';
import { incomplete } from '../incomplete.js';
import type { Unread } from '../reader.js';
import { remembered } from '../related-file.js';
import { CRATE_NAME } from './manifest.js';

const NEWEST_VERSION = 4;
const NO_OWN_CRATE = "the project's own crate is not listed, so the file is cut short";

const entrySchema = z.object({
  name: z.string().regex(CRATE_NAME),
  version: z.string().regex(/^\d[\w.+-]*$/),
  source: z.string().optional(),
  checksum: z.string().optional(),
  dependencies: z.array(z.string()).default([]),
});
const lockSchema = z.object({
  version: z.number().optional(),
  root: entrySchema.optional(),
  package: z.array(entrySchema).default([]),
});
type Entry = z.infer<typeof entrySchema>;

export interface LockedCrate {
  id: string;
  name: string;
  version: string;
  line: number;
  /** It has no source or checksum: a workspace member or a path dependency. */
  own: boolean;
  requires: string[];
}

export interface Lockfile {
  crates: LockedCrate[];
  ownNames: Set<string>;
  unread: Unread;
}

function withoutCommit(reference: string): string {
  return reference.split('#', 1)[0]?.replace(/\)$/, '') ?? '';
}

/** A reference is `name`, `name version` or `name version (source)`: as much as tells namesakes apart. */
function idsByReference(entries: Entry[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const [index, { name, version, source }] of entries.entries()) {
    if (source !== undefined) ids.set(withoutCommit(`${name} ${version} (${source})`), String(index));
    for (const reference of [name, `${name} ${version}`]) {
      if (source === undefined || !ids.has(reference)) ids.set(reference, String(index));
    }
  }
  return ids;
}

export const parseLockfile = remembered((path, text): Lockfile => {
  const source: Source = { path, text, advice: 'regenerate it with cargo generate-lockfile' };
  if (text.trim() === '') throw broken(source, 'the file is empty');
  const lock = parseToml(source, lockSchema);
  if ((lock.version ?? 1) > NEWEST_VERSION) {
    throw broken({ ...source, advice: 'update scanfarm' }, `lockfile version ${lock.version} is not known`);
  }
  const entries = lock.root ? [...lock.package, lock.root] : lock.package;
  const ids = idsByReference(entries);
  const lines = tableLines(text, 'package');
  let cut: string | undefined;

  const crates = entries.map((entry, index): LockedCrate => {
    const { name, version } = entry;
    const requires = entry.dependencies.flatMap((reference) => {
      const id = ids.get(withoutCommit(reference));
      if (id !== undefined) return id;
      cut ??= `${name} depends on a crate that is not listed, so the file is cut short or badly merged`;
      return [];
    });
    const own = !entry.source && !entry.checksum;
    return { id: String(index), name, version, line: lines[index] ?? 1, own, requires };
  });
  const ownNames = new Set(crates.filter(({ own }) => own).map(({ name }) => name));
  if (crates.length === 0) throw broken(source, NO_OWN_CRATE);
  // Every Cargo that writes a version also signs the file. Other writers need not list the project.
  const mayBeFromCargo = lock.version === undefined || text.includes('@generated');
  if (ownNames.size === 0 && mayBeFromCargo) cut ??= NO_OWN_CRATE;
  return { crates, ownNames, unread: incomplete(source, cut) };
});
