import type { Place } from '../../core/observation.js';
import { escapeGlob, folderOf, inFolder, resolveFrom } from '../../core/paths.js';
import { decodeText, readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { field, itemsOf, textOf, textsOf } from '../containers/fields.js';
import { parseYamlDocuments } from '../documents.js';
import type { Value } from '../value.js';
import type { ChartFile } from './renderer.js';

export interface Chart {
  folder: string;
  name: string;
  isLibrary: boolean;
  values: Value | undefined;
  /** By path within the chart. */
  templates: Map<string, string>;
  /** By the name that helm renders each under. `chart` is missing for a packed one, and `at` declares it. */
  subcharts: Map<string, { chart: Chart | undefined; at: Place }>;
  /** What helm is given, subcharts included. */
  files: ChartFile[];
  /** Dependencies that are switched on and are not in the repository. */
  missing: Place[];
}

/** What the charts of one unit have used up together. */
interface Budget {
  unit: string;
  files: number;
  bytes: number;
}

export const ADVICE = 'fix it so that helm template can render the chart';
const MAX_FILES = 5000;
const MAX_BYTES = 64 * 1024 * 1024;
const MAX_DEPTH = 8;
/** Read or rewritten separately, or of no use to a rendering. */
const NOT_COPIED =
  /^(?:templates\/|charts\/|crds\/|(?:Chart|requirements)\.(?:yaml|lock)$|values\.yaml$|\.helmignore$)/;

function plain(value: Value | undefined): unknown {
  if (value?.kind === 'list') return value.items.map(plain);
  if (value?.kind !== 'mapping') return value?.kind === 'scalar' ? value.value : undefined;
  return Object.fromEntries([...value.entries].map(([key, child]) => [key, plain(child)]));
}

export async function readSettings(tree: Tree, path: string): Promise<Value | undefined> {
  const text = await readText(tree, path);
  return text === undefined
    ? undefined
    : parseYamlDocuments({ path, text, advice: ADVICE }, { isYaml11: true })[0];
}

function listIn(tree: Tree, folder: string, glob: string): string[] {
  const prefix = inFolder(folder, '');
  const paths = tree.list(`${escapeGlob(prefix)}${glob}`).filter((path) => path.startsWith(prefix));
  return paths.map((path) => path.slice(prefix.length));
}

/** Text is handed over in UTF-8, however it was saved. */
async function copyFiles(tree: Tree, folder: string, paths: string[], budget: Budget): Promise<ChartFile[]> {
  const files: ChartFile[] = [];
  for (const path of paths) {
    const bytes = await tree.read(inFolder(folder, path));
    if (!bytes) continue;
    budget.files += 1;
    budget.bytes += bytes.length;
    if (budget.files > MAX_FILES || budget.bytes > MAX_BYTES)
      throw new Unreadable(
        budget.unit,
        `the chart has more than ${MAX_FILES} files or 64 MiB; exclude it`,
        'file_too_large',
      );
    const text = /\.(?:ya?ml|tpl)$/.test(path) ? decodeText(bytes) : undefined;
    files.push({ path, content: text === undefined ? bytes : new TextEncoder().encode(text) });
  }
  return files;
}

/** The files that templates may read through `.Files`: a chart can share its folder with a whole project. */
async function filesNamedBy(templates: string, folder: string, tree: Tree): Promise<string[]> {
  if (!templates.includes('.Files')) return [];
  const words = new Set(
    `${templates} ${await readText(tree, inFolder(folder, 'values.yaml'))}`.match(/[\w.-]+/g),
  );
  const hasOpenGlob = /\.Files\.Glob\s+"[*{]/.test(templates);
  const isNamed = (path: string): boolean => hasOpenGlob || words.has(path.split('/')[0] ?? '');
  return listIn(tree, folder, '**').filter((path) => !NOT_COPIED.test(path) && isNamed(path));
}

/** The first of a dependency's conditions that the values set decides. */
function isSwitchedOff(dependency: Value, values: Value | undefined): boolean {
  const conditions = (textOf(dependency, 'condition') ?? '').split(',');
  const verdict = conditions.map((path) => textOf(values, ...path.trim().split('.'))).find(Boolean);
  const tags = textsOf(dependency, 'tags').map((tag) => textOf(values, 'tags', tag));
  return verdict ? verdict === 'false' : tags.includes('false') && !tags.includes('true');
}

/** Adds the subcharts under `charts/` and those that a `file://` dependency names. Gives the dependencies found. */
async function addSubcharts(
  chart: Chart,
  dependencies: Value[],
  tree: Tree,
  budget: Budget,
  depth: number,
): Promise<Value[]> {
  const manifest = inFolder(chart.folder, 'Chart.yaml');
  const archives = listIn(tree, chart.folder, 'charts/*.tgz');
  chart.files.push(...(await copyFiles(tree, chart.folder, archives, budget)));
  async function add(folder: string): Promise<void> {
    const subchart = await load(tree, folder, budget, depth + 1);
    const prefix = `charts/chart-${chart.subcharts.size}`;
    chart.subcharts.set(subchart.name, { chart: subchart, at: { path: manifest, line: 1 } });
    chart.files.push(...subchart.files.map(({ path, content }) => ({ path: `${prefix}/${path}`, content })));
    chart.missing.push(...subchart.missing);
  }
  for (const path of listIn(tree, chart.folder, 'charts/*/Chart.yaml'))
    await add(inFolder(chart.folder, folderOf(path)));

  const found: Value[] = [];
  for (const dependency of dependencies) {
    const name = textOf(dependency, 'name') ?? '';
    const isPacked = archives.some(
      (path) => path === `charts/${name}.tgz` || /^-v?\d/.test(path.replace(`charts/${name}`, '')),
    );
    const relative = /^file:\/\/(.+)/.exec(textOf(dependency, 'repository') ?? '')?.[1];
    const folder = relative === undefined ? undefined : resolveFrom(manifest, relative);
    const isNeeded = folder !== undefined && !isPacked && !chart.subcharts.has(name);
    if (isNeeded && listIn(tree, folder, 'Chart.yaml').length > 0) await add(folder);
    const subchart = chart.subcharts.get(name)?.chart;
    if (subchart || isPacked) {
      chart.subcharts.set(textOf(dependency, 'alias') ?? name, { chart: subchart, at: dependency.at });
      found.push(dependency);
    } else if (!isSwitchedOff(dependency, chart.values)) chart.missing.push(dependency.at);
  }
  return found;
}

/** Helm refuses a chart with a dependency that it lacks, or made for another Kubernetes, so both are left out. */
function manifestFor(metadata: Value | undefined, dependencies: Value[]): ChartFile {
  const texts = ['name', 'version', 'appVersion', 'description', 'type'].map((key) => [
    key,
    textOf(metadata, key),
  ]);
  const manifest = {
    ...Object.fromEntries(texts),
    apiVersion: 'v2',
    annotations: plain(field(metadata, 'annotations')),
    dependencies: dependencies.map((dependency) => ({
      ...Object.fromEntries(['name', 'alias', 'condition'].map((key) => [key, textOf(dependency, key)])),
      version: '>=0.0.0-0',
      tags: textsOf(dependency, 'tags'),
      'import-values': plain(field(dependency, 'import-values')),
    })),
  };
  return { path: 'Chart.yaml', content: new TextEncoder().encode(JSON.stringify(manifest)) };
}

async function load(tree: Tree, folder: string, budget: Budget, depth: number): Promise<Chart> {
  if (depth > MAX_DEPTH)
    throw new Unreadable(budget.unit, `its subcharts are more than ${MAX_DEPTH} deep; ${ADVICE}`);
  const metadata = await readSettings(tree, inFolder(folder, 'Chart.yaml'));
  const requirements = await readSettings(tree, inFolder(folder, 'requirements.yaml'));
  // The notes are no manifest, and are where charts check for passwords that only an installation has.
  const paths = listIn(tree, folder, 'templates/**').filter((path) => !path.endsWith('NOTES.txt'));
  const files = await copyFiles(tree, folder, paths, budget);
  const templates = new Map(files.map(({ path, content }) => [path, decodeText(content) ?? '']));
  const others = await filesNamedBy([...templates.values()].join('\n'), folder, tree);
  const chart: Chart = {
    folder,
    name: textOf(metadata, 'name') ?? '',
    isLibrary: textOf(metadata, 'type') === 'library',
    values: await readSettings(tree, inFolder(folder, 'values.yaml')),
    templates,
    subcharts: new Map(),
    files: [...files, ...(await copyFiles(tree, folder, ['values.yaml', '.helmignore', ...others], budget))],
    missing: [],
  };
  const declared = [...itemsOf(metadata, 'dependencies'), ...itemsOf(requirements, 'dependencies')];
  chart.files.push(manifestFor(metadata, await addSubcharts(chart, declared, tree, budget, depth)));
  budget.files += 1;
  return chart;
}

/** The chart whose Chart.yaml is `unit`. Throws `Unreadable`. */
export function loadChart(unit: string, tree: Tree): Promise<Chart> {
  return load(tree, folderOf(unit), { unit, files: 0, bytes: 0 }, 0);
}

/** The files beside values.yaml that hold the values of one environment, such as values-prod.yaml. */
export function environmentsOf(chart: Chart, tree: Tree): string[] {
  const names = listIn(tree, chart.folder, '*values*.{yaml,yml}');
  return names.filter(
    (name) => /^values[-_.].+\.ya?ml$|[-_.]values\.ya?ml$/.test(name) && !name.includes('schema'),
  );
}
