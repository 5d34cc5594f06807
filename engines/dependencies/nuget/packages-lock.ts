import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import { broken, type Source } from '../../core/formats/shape.js';
import { folderOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested } from '../declaration.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { listProjects, lockfileOf } from './locking.js';
import { PACKAGE_ID, pinnedVersion, projectReferences, type Reference } from './references.js';

const NEWEST_VERSION = 3;
const DEPTH = 5;

const entrySchema = z.object({
  type: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['direct', 'transitive', 'centraltransitive', 'project']))
    .default('transitive'),
  resolved: z.string().optional(),
  dependencies: z.record(z.string(), z.unknown()).default({}),
});
const versionSchema = z.object({ version: z.number().default(1) });
const lockSchema = z.object({ dependencies: z.record(z.string(), z.record(z.string(), entrySchema)) });
type Entries = Record<string, z.infer<typeof entrySchema>>;

function parseTargets(source: Source): [string, Entries][] {
  const { version } = parseJson(source, versionSchema);
  if (version > NEWEST_VERSION) {
    throw broken({ ...source, advice: 'update scanfarm' }, `lockfile version ${version} is not known`);
  }
  return Object.entries(parseJson(source, lockSchema).dependencies);
}

/** A target such as `net8.0/linux-x64` lists only what differs from `net8.0`, so its edges lead into both. */
function idsOf(target: string, name: string): string[] {
  return [target, target.split('/', 1)[0]].map((each) => `${each} ${name.toLowerCase()}`);
}

function declareTarget(
  [target, entries]: [string, Entries],
  lineOf: (name: string) => number,
  devOf: (name: string) => boolean | undefined,
): Declaration[] {
  const projects = Object.values(entries).filter(({ type }) => type === 'project');
  const askedByProjects = new Set(
    projects.flatMap(({ dependencies }) => Object.keys(dependencies)).map((name) => name.toLowerCase()),
  );
  return Object.entries(entries).flatMap(([name, { type, resolved, dependencies }]) => {
    if (type === 'project') return [];
    const [id = ''] = idsOf(target, name);
    const direct = type === 'direct' || askedByProjects.has(name.toLowerCase());
    const requires = Object.keys(dependencies).flatMap((each) => idsOf(target, each));
    return {
      id,
      name,
      version: pinnedVersion(resolved),
      line: lineOf(name),
      direct,
      dev: devOf(name),
      requires,
    };
  });
}

/** Links each package to its copies under runtime targets, which would otherwise be reached by nothing. */
function linkRuntimeCopies(declarations: Declaration[]): void {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  for (const { id, name } of declarations) {
    const [, baseId = ''] = idsOf(id.slice(0, id.lastIndexOf(' ')), name);
    if (baseId !== id) byId.get(baseId)?.requires.push(id);
  }
}

function missingFromLock(references: Reference[], targets: [string, Entries][]): Declaration[] {
  const locked = new Set(
    targets.flatMap(([, entries]) => Object.keys(entries)).map((name) => name.toLowerCase()),
  );
  return references
    .filter(
      ({ name, version, certain }) => certain && version !== undefined && !locked.has(name.toLowerCase()),
    )
    .map((reference) => requested({ ...reference, version: undefined }));
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const source = { path: unit, text, advice: 'regenerate it with dotnet restore --force-evaluate' };
  const targets = parseTargets(source);
  const unread: Unread = [];
  const project = listProjects(tree).find(
    (path) => folderOf(path) === folderOf(unit) && lockfileOf(path, tree) === unit,
  );
  const { references = [], isTestProject = false } = project
    ? await projectReferences(project, tree, unread)
    : {};
  const devNames = new Set(references.filter(({ dev }) => dev).map(({ name }) => name.toLowerCase()));
  const devOf = (name: string): boolean | undefined =>
    isTestProject || devNames.has(name.toLowerCase()) || undefined;

  const lineAt = jsonLines(text, DEPTH);
  const declarations = targets.flatMap((target) => {
    return declareTarget(target, (name) => lineAt('dependencies', target[0], name), devOf);
  });
  const invalid = declarations.find(({ name }) => !PACKAGE_ID.test(name));
  if (invalid) throw broken(source, `the name at line ${invalid.line} is not the id of a package`);
  linkRuntimeCopies(declarations);
  return { declarations: [...declarations, ...missingFromLock(references, targets)], unread };
}

export const packagesLock: Reader = {
  id: 'nuget-lock',
  ecosystem: 'NuGet',
  units: (tree) => [...tree.list('**/packages.lock.json'), ...tree.list('**/packages.*.lock.json')],
  read,
};
