import type { Source } from '../../core/formats/shape.js';
import type { Gap } from '../../core/gap.js';
import { escapeGlob, folderOf, foldersAbove, inFolder, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { parseJsonDocument } from '../documents.js';
import { Budget, LIMIT_CODE, MAX_VARIANTS } from '../evaluation/budget.js';
import { entriesOf, unknown } from '../evaluation/values.js';
import { templateGap } from '../reading.js';
import type { Value } from '../value.js';
import { type Configuration, filesIn, parseFile } from './configuration.js';
import { evaluateOrUnknown } from './evaluate.js';
import { parseHcl } from './hcl/parse.js';
import { emptyScope } from './scope.js';
import { CONFIGURATION_NAMES, isConfiguration } from './units.js';

const NAMES = '*.{tfvars,tfvars.json}';
const DEFAULT_FILE = /^terraform\.tfvars(?:\.json)?$/i;
const AUTOMATIC_FILE = /\.auto\.tfvars(?:\.json)?$/i;

export type Inputs = Map<string, Value>;

function parseInputs(source: Source): Inputs {
  if (/\.json$/i.test(source.path)) return new Map(entriesOf(parseJsonDocument(source)));
  const scope = emptyScope(new Budget(source.path));
  const { attributes } = parseHcl(source);
  return new Map([...attributes].map(([name, expression]) => [name, evaluateOrUnknown(expression, scope)]));
}

/** Files such as `env/prod.tfvars`, up to two folders down, that no nearer Terraform folder owns. */
function filesBelow(tree: Tree, folder: string): string[] {
  const paths = ['*', '*/*'].flatMap((below) => tree.list(inFolder(escapeGlob(folder), `${below}/${NAMES}`)));
  return paths.filter(isConfiguration).filter((path) => {
    const owner = foldersAbove(path).find((each) => filesIn(tree, each, CONFIGURATION_NAMES).length > 0);
    return owner === folder;
  });
}

/** The values that Terraform loads by itself, and those values again under each other variable file. */
export async function loadInputs(
  tree: Tree,
  root: Configuration,
  gaps: Gap[],
): Promise<{ automatic: Inputs; variants: Inputs[] }> {
  const declared = [...root.blocks.values()].flatMap(({ type, labels }) =>
    type === 'variable' ? labels : [],
  );
  const own = filesIn(tree, root.folder, NAMES);
  const loaded = [DEFAULT_FILE, AUTOMATIC_FILE].flatMap((name) =>
    own.filter((path) => name.test(nameOf(path))),
  );
  const automatic: Inputs = new Map();
  for (const path of loaded) {
    // A broken file may set any variable.
    const anything = declared.map((name) => [name, unknown({ path, line: 1 })] as const);
    for (const [name, value] of (await parseFile(tree, path, gaps, parseInputs)) ?? anything)
      automatic.set(name, value);
  }
  if (declared.length === 0) return { automatic, variants: [] };

  const variants: Inputs[] = [];
  for (const path of [...own.filter((each) => !loaded.includes(each)), ...filesBelow(tree, root.folder)]) {
    const inputs = await parseFile(tree, path, gaps, parseInputs);
    if (!inputs || !declared.some((name) => inputs.has(name))) continue;
    if (variants.length < MAX_VARIANTS) variants.push(new Map([...automatic, ...inputs]));
    else {
      const reason = `only ${MAX_VARIANTS} variable files of a root are checked; exclude those that do not matter`;
      gaps.push(templateGap(path, LIMIT_CODE, reason, [folderOf(path)]));
    }
  }
  return { automatic, variants };
}
