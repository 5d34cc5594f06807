import type { Analyzer } from '../core/analyzer.js';
import type { Observation } from '../core/observation.js';
import { engineDigest } from '../core/shipped/digest.js';
import { decodeText } from '../core/text.js';
import type { Tree } from '../core/tree.js';
import { armUnits, mayBeArm } from './arm/units.js';
import { cloudFormationUnits, mayBeCloudFormation } from './cloudformation/units.js';
import { emptyReading, type Reading, templateGap } from './reading.js';
import type { Calls } from './reports.js';
import { terraformUnits } from './terraform/units.js';

/** A format that declares cloud resources. */
interface Format {
  id: string;
  units(tree: Tree): string[];
  /** Undefined when the unit is not of this format. The reader is loaded only for one that may be. */
  read(unit: string, tree: Tree): Promise<Reading | undefined>;
}

async function passes(test: (text: string) => boolean, unit: string, tree: Tree): Promise<boolean> {
  const bytes = await tree.read(unit);
  return test((bytes && decodeText(bytes)) ?? '');
}

const FORMATS: Format[] = [
  {
    id: 'terraform',
    units: terraformUnits,
    read: async (unit, tree) => (await import('./terraform/read.js')).readTerraform(unit, tree),
  },
  {
    id: 'terragrunt',
    units: (tree) => tree.list('**/terragrunt.hcl').filter((path) => !path.includes('.terragrunt-cache/')),
    async read(unit) {
      const reason =
        "Terragrunt is not read, so the module that it names was not checked with this file's inputs";
      return emptyReading([templateGap(unit, 'iac_terragrunt_unsupported', reason)]);
    },
  },
  {
    id: 'cloudformation',
    units: cloudFormationUnits,
    async read(unit, tree) {
      if (!(await passes(mayBeCloudFormation, unit, tree))) return undefined;
      return (await import('./cloudformation/read.js')).readCloudFormation(unit, tree);
    },
  },
  {
    id: 'arm',
    units: armUnits,
    async read(unit, tree) {
      if (!/\.bicep$/i.test(unit) && !(await passes(mayBeArm, unit, tree))) return undefined;
      return (await import('./arm/read.js')).readArm(unit, tree);
    },
  },
];

function analyzerFor(format: Format): Analyzer<Observation | Calls> {
  return {
    id: `iac-${format.id}`,
    engine: 'iac',
    get digest() {
      return engineDigest('iac');
    },
    units: (tree) => format.units(tree),
    async analyze(unit, tree) {
      const reading = await format.read(unit, tree);
      if (!reading) return { facts: [], gaps: [] };
      const { checkDeclarations } = await import('./providers.js');
      const variants = [reading.declarations, ...reading.variants];
      const observations = await Promise.all(variants.map((each) => checkDeclarations(each, [unit])));
      return { facts: [{ calls: reading.calls }, ...observations.flat()], gaps: reading.gaps };
    },
  };
}

export const TEMPLATE_ANALYZERS = FORMATS.map(analyzerFor);
