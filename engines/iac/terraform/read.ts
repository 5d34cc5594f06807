import type { Gap } from '../../core/gap.js';
import { escapeGlob, folderOf, inFolder, resolveFrom } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { Budget, MAX_TEXT_LENGTH } from '../evaluation/budget.js';
import { distinctGaps, emptyReading, type Reading, templateGap } from '../reading.js';
import type { Declaration } from '../value.js';
import { type Configuration, loadModules } from './configuration.js';
import { ModuleInstance } from './module-instance.js';
import type { Scope } from './scope.js';
import { type Inputs, loadInputs } from './variable-files.js';

/** Evaluation cannot wait for a file, so it notes those it wants and runs again. A file may name further ones. */
const MAX_ROUNDS = 5;
const MAX_WILDCARDS = 3;

/** One that is missing or binary, such as a key or an archive, is simply an unknown value. */
async function includedText(tree: Tree, path: string): Promise<string | undefined> {
  try {
    const text = await readText(tree, path);
    return text !== undefined && text.length <= MAX_TEXT_LENGTH ? text : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** A glob with many wildcards can take very long to match, so it is not tried. */
function matchingFiles(tree: Tree, folder: string | undefined, glob: string): string[] | undefined {
  const isPlain = /^[\w ./*?{},-]{1,200}$/.test(glob) && !/^\.{0,2}\//.test(glob);
  if (folder === undefined || !isPlain || (glob.match(/\*+|\{/g) ?? []).length > MAX_WILDCARDS)
    return undefined;
  const prefix = inFolder(folder, '');
  const paths = tree.list(`${escapeGlob(prefix)}${glob}`).filter((path) => path.startsWith(prefix));
  return paths.map((path) => path.slice(prefix.length));
}

/** Evaluates the unit's folder as a root module. */
export async function readTerraform(unit: string, tree: Tree): Promise<Reading> {
  const gaps: Gap[] = [];
  const folder = folderOf(unit);
  const modules = await loadModules(tree, folder, gaps);
  const root = modules.get(folder);
  if (!root) return emptyReading(gaps);
  const texts = new Map<string, string | undefined>();

  const files: Scope['files'] = (relative, glob) => matchingFiles(tree, resolveFrom(unit, relative), glob);

  async function deploy(configuration: Configuration, inputs: Inputs): Promise<Declaration[]> {
    for (let round = 1; ; round += 1) {
      const wanted = new Set<string>();
      const file: Scope['file'] = (relative) => {
        const path = resolveFrom(unit, relative);
        if (!path || relative === '') return undefined;
        if (!texts.has(path)) wanted.add(path);
        const text = texts.get(path);
        return text === undefined ? undefined : { path, text };
      };
      const budget = new Budget(unit, folder);
      const deployment = { root: folder, modules, budget, file, files };
      const declarations = new ModuleInstance(deployment, configuration, (name) =>
        inputs.get(name),
      ).declarations();
      if (wanted.size === 0 || round === MAX_ROUNDS) {
        for (const gap of budget.gaps) gaps.push(gap);
        return declarations;
      }
      for (const path of wanted) texts.set(path, await includedText(tree, path));
    }
  }

  const inputs = await loadInputs(tree, root, gaps);
  try {
    const declarations = await deploy(root, inputs.automatic);
    const variants: Declaration[][] = [];
    for (const variant of inputs.variants) variants.push(await deploy(root, variant));
    const calls = [...modules.values()].flatMap((each) => (each === root ? [] : (each.unit ?? [])));
    return { declarations, variants, calls, gaps: distinctGaps(gaps) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return emptyReading([...gaps, templateGap(unit, error.code, error.reason, [...modules.keys()])]);
  }
}
