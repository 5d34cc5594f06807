import type { Reading, Unread } from '../reader.js';
import { type Answer, declareEntries, type Entry, presumedRoot } from '../locking/entries.js';
import type { NpmRequest } from './manifest.js';
import type { Project } from './project.js';
import { isLocal, mayMeet, withoutAlias } from './specifier.js';

/** What the lockfiles of all JavaScript package managers come down to. */
export interface Lock {
  entries: Entry[];
  /** False when only package.json tells what the project asks for. */
  recordsRoot: boolean;
  /** What shows that the lockfile is not whole. */
  unread?: Unread;
  /** The ids of what a request from the member in `folder` would load. */
  find: (folder: string, request: NpmRequest) => string[];
}

/** Checks a lockfile against the manifests that it is meant to cover. */
export function lockReading({ entries, recordsRoot, unread = [], find }: Lock, project: Project): Reading {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  function meets(id: string, { name, alias, specifier }: NpmRequest): boolean {
    const entry = byId.get(id);
    if (entry?.own || project.overridden.has(alias) || project.overridden.has(name)) return true;
    return mayMeet(entry?.version, withoutAlias(alias, specifier)[1]);
  }

  const answers = [...project.manifests].flatMap(([folder, { requests }]) =>
    requests.map((request): Answer => {
      const isOwn = isLocal(request.specifier) || project.memberNames.has(request.name);
      const ids = find(folder, request).filter((id) => meets(id, request));
      return { request: isOwn ? { ...request, conditional: true } : request, ids };
    }),
  );
  const root = recordsRoot || project.manifests.has('') ? [] : [presumedRoot(entries)];
  return {
    declarations: declareEntries([...entries, ...root], answers),
    unread: [...unread, ...project.unread],
  };
}
