import type { Tree } from '../../core/tree.js';
import type { Unread } from '../reader.js';
import { allOf, expand, holds, isKnown, type Properties, type Truth } from './expressions.js';
import { type Evaluation, evaluateProject, type Item, metadata } from './msbuild.js';

export const PACKAGE_ID = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,255}$/u;
const MAX_FRAMEWORKS = 16;
const MAX_ALTERNATIVES = 8;
const TEST_RUNNERS = /^(?:Microsoft\.NET\.Test\.Sdk|MSTest|TUnit|xunit\.v3|xunit\.runner\.visualstudio)$/i;

export interface Reference {
  name: string;
  version: string | undefined;
  path: string;
  line: number;
  dev: boolean;
  /** It has no condition, so every restore of the project includes it. */
  certain: boolean;
}

export interface ProjectReferences {
  references: Reference[];
  /** Those whose name depends on something that only the build knows. */
  unnamed: Reference[];
  isTestProject: boolean;
}

/** NuGet takes the lowest version that fits, so `1.2.3` pins as `[1.2.3]` does. Ranges and `1.*` do not. */
export function pinnedVersion(stated: string | undefined): string | undefined {
  const version = stated?.replace(/^\[([^,]*)\]$/, '$1').trim() ?? '';
  return /^\d[\d.]*(?:[-+][\w.+-]+)?$/.test(version) ? version : undefined;
}

function truthOf({ conditions, reached }: Item, properties: Properties): Truth {
  return allOf([reached, ...conditions.map((condition) => holds(condition, properties))]);
}

function namesIn({ element }: Item, attribute: string, properties: Properties): string[] {
  const names = expand(metadata(element, attribute) ?? '', properties).split(';');
  return names.map((name) => name.trim()).filter((name) => name !== '');
}

/** The versions that items set, by package. One whose condition is unknown adds to those before it. */
function versionsSetBy(items: Item[], attributes: string[], properties: Properties): Map<string, string[]> {
  const versions = new Map<string, string[]>();
  for (const item of items) {
    const truth = truthOf(item, properties);
    const version = metadata(item.element, 'VersionOverride') ?? metadata(item.element, 'Version');
    if (truth === false || version === undefined) continue;
    for (const name of attributes.flatMap((attribute) => namesIn(item, attribute, properties))) {
      const earlier = truth ? [] : (versions.get(name.toLowerCase()) ?? []);
      versions.set(name.toLowerCase(), [...earlier, version].slice(-MAX_ALTERNATIVES));
    }
  }
  return versions;
}

/** Where each package is last removed. Only what is included before that place is affected. */
function removals(items: Item[], properties: Properties): Map<string, { at: number; truth: Truth }> {
  return new Map(
    items.flatMap((item, at) => {
      const truth = truthOf(item, properties);
      const names = truth === false ? [] : namesIn(item, 'Remove', properties);
      return names.map((name) => [name.toLowerCase(), { at, truth }]);
    }),
  );
}

function referencesIn(
  { items, properties }: Evaluation,
  isWanted: (item: Item, truth: Truth) => boolean,
): Reference[] {
  const isCentral = ({ element }: Item): boolean => element.name.toLowerCase() === 'packageversion';
  const references = items.filter((item) => !isCentral(item));
  const central = versionsSetBy(items.filter(isCentral), ['Include', 'Update'], properties);
  const updated = versionsSetBy(references, ['Update'], properties);
  const removed = removals(references, properties);

  return references.flatMap((item, at) => {
    if (!isWanted(item, truthOf(item, properties))) return [];
    const { element, path } = item;
    const own = metadata(element, 'VersionOverride') ?? metadata(element, 'Version');
    const dev = /^global/i.test(element.name) || metadata(element, 'PrivateAssets')?.toLowerCase() === 'all';
    const isUnconditional = item.reached === true && item.conditions.every((each) => each === undefined);
    return namesIn(item, 'Include', properties).flatMap((name) => {
      const key = name.toLowerCase();
      const removal = removed.get(key);
      if (removal?.truth && removal.at > at) return [];
      const stated = updated.get(key) ?? (own === undefined ? central.get(key) : [own]) ?? [''];
      return stated.map((each) => {
        const version = pinnedVersion(expand(each, properties));
        return { name, version, path, line: element.line, dev, certain: isUnconditional && !removal };
      });
    });
  });
}

async function perFramework(project: string, tree: Tree, unread: Unread): Promise<Evaluation[]> {
  const outer = await evaluateProject(project, tree, unread);
  const stated = outer.properties.get('targetframeworks') ?? outer.properties.get('targetframework') ?? '';
  const frameworks = [...new Set(stated.split(';').map((each) => each.trim()))].filter(Boolean);
  if (frameworks.length === 0 || frameworks.length > MAX_FRAMEWORKS || !isKnown(stated)) return [outer];
  const evaluations: Evaluation[] = [];
  for (const framework of frameworks)
    evaluations.push(await evaluateProject(project, tree, unread, framework));
  return evaluations;
}

/** The packages that a project asks for under any of its target frameworks. */
export async function projectReferences(
  project: string,
  tree: Tree,
  unread: Unread,
): Promise<ProjectReferences> {
  const evaluations = await perFramework(project, tree, unread);
  const active = evaluations.flatMap((each) => referencesIn(each, (_item, truth) => truth !== false));
  // The command line can switch on what the project's own defaults switch off.
  const activeLines = new Set(active.filter(({ path }) => path === project).map(({ line }) => line));
  const isDormant = ({ path, element }: Item): boolean => path === project && !activeLines.has(element.line);
  const dormant = evaluations.slice(0, 1).flatMap((each) => referencesIn(each, isDormant));
  const all = [...active, ...dormant.filter(({ version }) => version !== undefined)];

  const isTestProject =
    evaluations.some(
      ({ properties }) => properties.get('istestproject')?.toLowerCase() === 'true' && /test/i.test(project),
    ) || active.some(({ name, path, certain }) => TEST_RUNNERS.test(name) && (certain || path === project));
  const named = all.filter(({ name }) => PACKAGE_ID.test(name));
  return {
    references: named.map((each) => ({ ...each, dev: each.dev || isTestProject })),
    unnamed: all.filter(({ name }) => !PACKAGE_ID.test(name)),
    isTestProject,
  };
}

/** The packages that a file of central versions names itself, whether or not anything uses them. */
export async function centralVersions(file: string, tree: Tree, unread: Unread): Promise<Reference[]> {
  const { items, properties } = await evaluateProject(file, tree, unread);
  return items
    .filter(({ path }) => path === file)
    .flatMap((item) => {
      const { element, path } = item;
      const version = pinnedVersion(expand(metadata(element, 'Version') ?? '', properties));
      const dev = /^global/i.test(element.name);
      return namesIn(item, 'Include', properties)
        .filter((name) => PACKAGE_ID.test(name))
        .map((name) => ({ name, version, path, line: element.line, dev, certain: false }));
    });
}
