import type { Gap } from '../../core/gap.js';
import { escapeGlob, folderOf, inFolder, nameOf } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { Budget, LIMIT_CODE, MAX_VARIANTS } from '../evaluation/budget.js';
import { entriesOf, unknown } from '../evaluation/values.js';
import { reportLink } from '../linked-templates.js';
import { distinctGaps, emptyReading, type Reading, templateGap } from '../reading.js';
import type { Value } from '../value.js';
import { fieldOf, parseArmJson } from './document.js';
import { deploy } from './resources.js';
import { contextOf, type Inputs, inputOf } from './template.js';
import { mayBeArm } from './units.js';

function stemOf(path: string): string {
  return (
    nameOf(path)
      .toLowerCase()
      .split(/\.|[-_]param/)[0] ?? ''
  );
}

/** Files beside the template, or in a `parameters` folder there, that are not named after another template. */
function parameterFiles(unit: string, tree: Tree): string[] {
  const folder = folderOf(unit);
  const listed = (glob: string): string[] => tree.list(inFolder(escapeGlob(folder), glob));
  const neighbours = new Set(listed('*.json').map((path) => nameOf(path).toLowerCase()));
  return ['*param*.{json,jsonc}', 'parameters/*.{json,jsonc}'].flatMap(listed).filter((path) => {
    const stem = stemOf(path);
    const isOwn = stem === stemOf(unit) || stem.startsWith('param');
    return path !== unit && (isOwn || !neighbours.has(`${stem}.json`));
  });
}

/** Azure refuses a file that sets a parameter which the template lacks, so such a file is for another one. */
async function loadInputs(unit: string, template: Value, tree: Tree, gaps: Gap[]): Promise<Inputs[]> {
  const all: Inputs[] = [];
  for (const path of parameterFiles(unit, tree)) {
    try {
      const text = (await readText(tree, path)) ?? '';
      if (mayBeArm(text) || !/"parameters"/i.test(text)) continue;
      const given = fieldOf(parseArmJson(path, text), 'parameters');
      const fits = entriesOf(given).map(([name]) => fieldOf(template, 'parameters', name) !== undefined);
      const isOwn =
        stemOf(path) === stemOf(unit) ? fits.includes(true) : fits.length > 0 && !fits.includes(false);
      if (isOwn) all.push((name) => inputOf(fieldOf(given, name)));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      gaps.push(templateGap(path, error.code, error.reason, [path, unit]));
      all.push(() => unknown({ path, line: 1 }));
    }
  }
  if (all.length > MAX_VARIANTS)
    gaps.push(
      templateGap(
        unit,
        LIMIT_CODE,
        `only ${MAX_VARIANTS} of its parameter files were checked; keep fewer beside it`,
      ),
    );
  return all.slice(0, MAX_VARIANTS);
}

async function readBicep(unit: string, tree: Tree): Promise<Reading> {
  const compiled = await readText(tree, unit.replace(/bicep$/i, 'json'));
  if (compiled !== undefined && mayBeArm(compiled)) return emptyReading();
  const reason = 'Bicep is not read; compile it with `az bicep build` and keep the JSON beside it';
  return emptyReading([templateGap(unit, 'iac_bicep_unsupported', reason)]);
}

/** A template under each of its parameter files, or with its defaults if it has none. Throws `Unreadable`. */
export async function readArm(unit: string, tree: Tree): Promise<Reading> {
  if (/\.bicep$/i.test(unit)) return readBicep(unit, tree);
  const template = parseArmJson(unit, (await readText(tree, unit)) ?? '');
  // Policies and blueprints hold a template further in, which Azure fills in later.
  if (!fieldOf(template, 'resources')) return emptyReading();
  const gaps: Gap[] = [];
  const inputs = await loadInputs(unit, template, tree, gaps);
  const [declarations = [], ...variants] = (inputs.length > 0 ? inputs : [() => undefined]).map((each) => {
    const budget = new Budget(unit);
    const deployed = deploy(contextOf(template, each, budget));
    for (const link of deployed.links) reportLink(link, tree, budget);
    for (const gap of budget.gaps) gaps.push(gap);
    return deployed.declarations;
  });
  return { declarations, variants, calls: [], gaps: distinctGaps(gaps) };
}
