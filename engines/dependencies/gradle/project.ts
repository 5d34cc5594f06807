import { findFile, folderOf, foldersAbove, inFolder, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { readRelated } from '../related-file.js';
import { assign } from './assignments.js';
import { type Catalog, catalogsFor, lookUpLibraries } from './catalog.js';
import { isConstraint, parseScript, type Request, requestsIn, type Statement } from './script.js';
import { isGroup, isMark } from '../../core/formats/outline.js';
import type { Unread } from '../reader.js';
import { evaluateItems, textOf, UNKNOWN, type Variables } from './values.js';

const MAX_APPLIED_SCRIPTS = 100;
const MAX_REQUESTS = 20_000;

export interface ResolvedRequest extends Request {
  /** Set when the request goes through a version catalog. */
  catalog?: { path: string; line: number };
}

interface Evaluation {
  tree: Tree;
  /** The script whose declarations are wanted. The others only supply variables. */
  target: string;
  variables: Variables;
  visited: Set<string>;
  requests: Request[];
}

export function listScripts(tree: Tree): string[] {
  return [...tree.list('**/*.gradle'), ...tree.list('**/*.gradle.kts')].sort();
}

/** The build script of a folder: `build.gradle`, or one named after the folder. */
export function buildScriptIn(folder: string, tree: Tree): string | undefined {
  return ['build', nameOf(folder)]
    .flatMap((name) => [`${name}.gradle`, `${name}.gradle.kts`])
    .map((name) => findFile(tree, inFolder(folder, name)))
    .find((path) => path !== undefined);
}

function parseProperties(_path: string, text: string): [string, string][] {
  return text.split('\n').flatMap((line): [string, string][] => {
    const [, name, value = ''] = /^([\w.-]+)[\s=:]+(.*)/s.exec(line.trim()) ?? [];
    return name === undefined ? [] : [[name, value]];
  });
}

/** The file that `apply from:` names. `$rootDir` and its like are tried as each folder above the script. */
function appliedScript(
  { nodes }: Statement,
  script: string,
  { tree, variables }: Evaluation,
): string | undefined {
  const [head, call] = nodes;
  if (head?.text !== 'apply' || !call) return undefined;
  const [key, separator, ...value] = isGroup(call, '(') ? call.children : nodes.slice(1);
  if (key?.text !== 'from' || !(isMark(separator, ':') || isMark(separator, '='))) return undefined;
  const last = value.at(-1);
  const [stated] = evaluateItems(last && isGroup(last, '(') ? last.children : value, variables).values();
  const relative = textOf(stated).split(UNKNOWN).at(-1)?.replace(/^\//, '') ?? '';
  return foldersAbove(script)
    .map((folder) => resolveFrom(inFolder(folder, nameOf(script)), relative))
    .map((path) => path && findFile(tree, path))
    .find(Boolean);
}

async function run(script: string | undefined, evaluation: Evaluation, unread?: Unread): Promise<void> {
  const { tree, target, variables, visited, requests } = evaluation;
  if (script === undefined || visited.has(script)) return;
  if (visited.size > MAX_APPLIED_SCRIPTS && script !== target) return;
  visited.add(script);
  for (const statement of (await readRelated(tree, script, parseScript, unread)) ?? []) {
    assign(statement.nodes, statement.blocks, variables);
    if (script === target && requests.length <= MAX_REQUESTS) {
      for (const request of requestsIn(statement, variables)) requests.push(request);
    }
    const applied = appliedScript(statement, script, evaluation);
    if (applied !== undefined && applied !== target) await run(applied, evaluation);
  }
}

/** Sets the variables that a script starts with, from the root of the repository down to its folder. */
async function inherit(evaluation: Evaluation): Promise<void> {
  const { tree, target, variables } = evaluation;
  const folders = foldersAbove(target).toReversed();
  for (const folder of folders) {
    const path = findFile(tree, inFolder(folder, 'gradle.properties'));
    for (const [name, value] of (await readRelated(tree, path, parseProperties)) ?? [])
      variables.set(name, value);
  }
  for (const path of tree.list('**/buildSrc/src/main/**/*{version,dep,lib}*.{kt,groovy}')) {
    if (folders.includes(folderOf(path.slice(0, path.toLowerCase().indexOf('/src/main/')))))
      await run(path, evaluation);
  }
  for (const folder of folders) {
    const script = buildScriptIn(folder, tree);
    if (script !== target) await run(script, evaluation);
  }
}

function throughCatalog(request: Request, catalogs: Map<string, Catalog>): ResolvedRequest[] {
  const found = request.wanted.kind === 'reference' && lookUpLibraries(request.wanted.name, catalogs);
  if (!found) return [request];
  return found.libraries.map(({ wanted, line }) => ({
    ...request,
    wanted,
    catalog: { path: found.path, line },
  }));
}

/** Gives versionless declarations the version that the script constrains them to, and drops the constraints. */
function applyConstraints(requests: ResolvedRequest[]): ResolvedRequest[] {
  const versions = new Map<string, string | undefined>();
  for (const { wanted } of requests.filter(isConstraint)) {
    if (wanted.kind === 'module') versions.set(wanted.name, wanted.version);
  }
  return requests
    .filter((request) => !isConstraint(request))
    .map((request) => {
      const { wanted } = request;
      if (wanted.kind !== 'module' || wanted.statesVersion) return request;
      return { ...request, wanted: { ...wanted, version: wanted.version ?? versions.get(wanted.name) } };
    });
}

/** What a script declares, with the variables and catalogs of the build around it. */
export async function requestsOf(
  script: string,
  tree: Tree,
  unread: Unread = [],
): Promise<ResolvedRequest[]> {
  const catalogs = await catalogsFor(script, tree);
  const variables: Variables = new Map();
  for (const [name, { versions }] of catalogs) {
    for (const [alias, version] of versions) variables.set(`${name}.versions.${alias}`, version ?? UNKNOWN);
  }
  const evaluation: Evaluation = { tree, target: script, variables, visited: new Set(), requests: [] };
  await inherit(evaluation);
  await run(script, evaluation, unread);

  const resolved: ResolvedRequest[] = [];
  for (const request of evaluation.requests) {
    for (const each of throughCatalog(request, catalogs)) resolved.push(each);
    if (resolved.length <= MAX_REQUESTS) continue;
    unread.push({
      path: script,
      reason: `only its first ${MAX_REQUESTS} dependencies are read; split the project`,
    });
    break;
  }
  return applyConstraints(resolved);
}
