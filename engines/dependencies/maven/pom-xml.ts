import type { Tree } from '../../core/tree.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { artifactName, exactVersion } from './coordinates.js';
import { requested, unevaluated, unlockedReading } from '../declaration.js';
import { type Model, modelOf } from './model.js';
import { type Dependency, parsePom, type Pom } from './pom.js';
import { listPoms, Reactor } from './reactor.js';

/** Each profile is evaluated on its own, which costs as much as the whole pom. */
const MAX_PROFILES = 100;

interface Use {
  dependency: Dependency;
  model: Model;
}

function activeDependencies({ sections }: Pom): Dependency[] {
  return sections.flatMap(({ dependencies }) => dependencies);
}

/** A parent reports its own dependencies, so a child repeats only those whose version it changes. */
async function changedInheritance(pom: Pom, parents: Pom[], model: Model, reactor: Reactor): Promise<Use[]> {
  const [parent, ...above] = parents;
  const nameOf = (dependency: Dependency): string => {
    const { group, artifact } = model.resolve(dependency);
    return `${group}:${artifact}`;
  };
  const nearest = new Map(
    parents
      .toReversed()
      .flatMap(activeDependencies)
      .map((each) => [nameOf(each), each]),
  );
  for (const own of activeDependencies(pom)) nearest.delete(nameOf(own));
  if (!parent || nearest.size === 0) return [];
  const parentModel = await modelOf(parent, above, reactor);
  return [...nearest.values()]
    .filter((dependency) => model.resolve(dependency).version !== parentModel.resolve(dependency).version)
    .map((dependency) => ({ dependency, model }));
}

async function usesOf(pom: Pom, reactor: Reactor, unread: Unread): Promise<Use[]> {
  const [, ...parents] = await reactor.lineage(pom);
  const model = await modelOf(pom, parents, reactor);
  const uses = [
    activeDependencies(pom).map((dependency) => ({ dependency, model })),
    await changedInheritance(pom, parents, model, reactor),
  ];
  const profiles = pom.otherProfiles.filter(({ dependencies }) => dependencies.length > 0);
  if (profiles.length > MAX_PROFILES) {
    unread.push({ reason: `only its first ${MAX_PROFILES} profiles are read; split it into modules` });
  }
  for (const profile of profiles.slice(0, MAX_PROFILES)) {
    const withProfile = await modelOf(pom, parents, reactor, profile);
    uses.push(profile.dependencies.map((dependency) => ({ dependency, model: withProfile })));
  }
  return uses.flat();
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const pom = parsePom(unit, text);
  const unread: Unread = [];
  const reactor = new Reactor(tree, unread);
  const declarations: Declaration[] = [];
  const unnamed: number[] = [];
  for (const { dependency, model } of await usesOf(pom, reactor, unread)) {
    const resolved = model.resolve(dependency);
    const { path, line } = dependency;
    const name = artifactName(resolved.group, resolved.artifact);
    if (name === undefined) {
      if (path === unit) unnamed.push(line);
    } else if (!(await reactor.builds(resolved, pom, model.expand))) {
      const version = exactVersion(resolved.version);
      declarations.push(requested({ name, version, path, line, dev: resolved.scope === 'test' }));
    }
  }
  unread.push(...unevaluated(unit, unnamed, 'define its groupId and artifactId in the repository'));
  const reason =
    'a pom states only direct dependencies, so transitive ones are not checked; list them with mvn dependency:tree';
  return unlockedReading(declarations, { reason, lockfiles: [] }, unread);
}

export const pomXml: Reader = { id: 'maven-pom', ecosystem: 'Maven', units: listPoms, read };
