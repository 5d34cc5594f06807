import type { Coordinates, Dependency, Pom, Section } from './pom.js';
import { type Expand, expander, propertiesOf } from './properties.js';
import { expandCoordinates, type Reactor } from './reactor.js';

const MAX_IMPORTS = 200;

/** A pom with what it inherits and imports. */
export interface Model {
  expand: Expand;
  /** Expands a dependency, and fills in the version and scope that dependency management gives it. */
  resolve(dependency: Dependency): Coordinates & { scope: string | undefined };
}

type Managed = Map<string, { version: string | undefined; scope: string | undefined }>;

function keyOf({ group, artifact, type, classifier }: Dependency, expand: Expand): string {
  return [group, artifact, type, classifier].map(expand).join(':');
}

function managedEntries(lineage: Pom[]): Dependency[] {
  return lineage.flatMap(({ sections }) => sections.toReversed().flatMap(({ managed }) => managed));
}

/** The first entry for a package wins: a child's before its parent's, and both before any import's. */
async function collectManaged(
  { pom, entries, expand }: { pom: Pom; entries: Dependency[]; expand: Expand },
  reactor: Reactor,
  managed: Managed = new Map(),
  imported = new Set<string>(),
): Promise<Managed> {
  for (const entry of entries.filter(({ scope }) => scope !== 'import')) {
    const key = keyOf(entry, expand);
    if (!managed.has(key)) managed.set(key, { version: expand(entry.version), scope: expand(entry.scope) });
  }
  for (const entry of entries.filter(({ scope }) => scope === 'import')) {
    const bom = await reactor.find(expandCoordinates(entry, expand), pom, expand);
    if (!bom || imported.has(bom.path) || imported.size >= MAX_IMPORTS) continue;
    imported.add(bom.path);
    const lineage = await reactor.lineage(bom);
    const next = { pom: bom, entries: managedEntries(lineage), expand: expander(propertiesOf(lineage)) };
    await collectManaged(next, reactor, managed, imported);
  }
  return managed;
}

/** The model of `pom`, optionally with one more of its profiles switched on. */
export async function modelOf(pom: Pom, parents: Pom[], reactor: Reactor, profile?: Section): Promise<Model> {
  const lineage = [profile ? { ...pom, sections: [...pom.sections, profile] } : pom, ...parents];
  const expand = expander(propertiesOf(lineage));
  let managed: Managed = new Map();
  if (lineage.some(({ sections }) => sections.some(({ dependencies }) => dependencies.length > 0))) {
    managed = await collectManaged({ pom, entries: managedEntries(lineage), expand }, reactor);
  }
  return {
    expand,
    resolve(dependency) {
      const defaults = managed.get(keyOf(dependency, expand));
      const { group, artifact, version = defaults?.version } = expandCoordinates(dependency, expand);
      return { group, artifact, version, scope: expand(dependency.scope) ?? defaults?.scope };
    },
  };
}
