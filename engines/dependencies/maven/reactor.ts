import { findFile, inFolder, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { type Coordinates, parsePom, type Pom } from './pom.js';
import { MAX_CANDIDATES, rankPoms, type Ranking } from './pom-search.js';
import { type Expand, expander, propertiesOf } from './properties.js';
import { readRelated } from '../related-file.js';
import type { Unread } from '../reader.js';

const MAX_PARENTS = 32;
const CANDIDATES_OF_OTHER_GROUPS = 8;

/** Archetype templates are not poms yet, and those under META-INF are copies that a build made. */
export function listPoms(tree: Tree): string[] {
  return tree
    .list('**/pom.xml')
    .filter((path) => !/(?:^|\/)(?:archetype-resources|META-INF\/maven)\//.test(path));
}

function agrees(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b || a.includes('${') || b.includes('${');
}

function matches(pom: Pom, wanted: Coordinates, expand: Expand): boolean {
  if (wanted.artifact !== pom.artifact && wanted.artifact !== expand(pom.artifact)) return false;
  return agrees(wanted.group, pom.group) && agrees(wanted.version, pom.version);
}

/** Whether coordinates look like those of the same project: its version, or its group or one next to it. */
function isKin(wanted: Coordinates, project: Coordinates): boolean {
  const [group, ownGroup] = [`${wanted.group}.`, `${project.group}.`];
  const ownParent = ownGroup.split('.').slice(0, -2);
  if (wanted.version === project.version || group.startsWith(ownGroup) || ownGroup.startsWith(group))
    return true;
  return ownParent.length >= 3 && group.startsWith(`${ownParent.join('.')}.`);
}

/** The other poms of the repository, as one unit sees them. */
export class Reactor {
  private readonly poms = new Map<string, Pom | undefined>();
  private listing: { size: number; ranking: Ranking } | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly unread: Unread,
  ) {}

  /** The pom and those of its parents that are in the repository, nearest first. */
  async lineage(pom: Pom): Promise<Pom[]> {
    const lineage = [pom];
    for (let parent = await this.parentOf(pom); parent; parent = await this.parentOf(parent)) {
      const { path } = parent;
      if (lineage.length > MAX_PARENTS || lineage.some((each) => each.path === path)) {
        const reason = `its parents form a cycle or are more than ${MAX_PARENTS} deep; correct the <parent> elements`;
        this.unread.push({ path: pom.path, reason });
        break;
      }
      lineage.push(parent);
    }
    return lineage;
  }

  async find(wanted: Coordinates, asker: Pom, expand: Expand): Promise<Pom | undefined> {
    const ranked = this.list().ranking(wanted.artifact ?? '');
    const limit = isKin(wanted, expandCoordinates(asker, expand))
      ? MAX_CANDIDATES
      : CANDIDATES_OF_OTHER_GROUPS;
    for (const path of ranked.slice(0, limit)) {
      // A broken candidate is reported by its own unit.
      if (!this.poms.has(path)) this.poms.set(path, await readRelated(this.tree, path, parsePom));
      const pom = this.poms.get(path);
      if (pom && path !== asker.path && matches(pom, wanted, expand)) return pom;
    }
    return undefined;
  }

  async builds(wanted: Coordinates, asker: Pom, expand: Expand): Promise<boolean> {
    const project = expandCoordinates(asker, expand);
    if (!isKin(wanted, project)) return false;
    if (matches(asker, wanted, expand) || (await this.find(wanted, asker, expand))) return true;
    // Where not every pom was tried, the project's own group and version are evidence enough.
    return (
      this.list().size > MAX_CANDIDATES &&
      wanted.group === project.group &&
      wanted.version === project.version
    );
  }

  private list(): { size: number; ranking: Ranking } {
    if (!this.listing) {
      const paths = listPoms(this.tree);
      this.listing = { size: paths.length, ranking: rankPoms(paths) };
    }
    return this.listing;
  }

  private async parentOf(pom: Pom): Promise<Pom | undefined> {
    if (!pom.parent) return undefined;
    const expand = expander(propertiesOf([pom]));
    const { relativePath } = pom.parent;
    const place = relativePath === '' ? undefined : resolveFrom(pom.path, relativePath);
    if (place !== undefined) {
      const path = findFile(this.tree, /\.(?:xml|pom)$/i.test(place) ? place : inFolder(place, 'pom.xml'));
      const parent = await readRelated(this.tree, path, parsePom, this.unread);
      // Maven 4 lets a parent be named by its path alone.
      if (parent && (pom.parent.artifact === undefined || matches(parent, pom.parent, expand))) return parent;
    }
    return this.find(pom.parent, pom, expand);
  }
}

export function expandCoordinates({ group, artifact, version }: Coordinates, expand: Expand): Coordinates {
  return { group: expand(group), artifact: expand(artifact), version: expand(version) };
}
