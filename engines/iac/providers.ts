import type { Observation } from '../core/observation.js';
import { checkResources } from './checks/run.js';
import type { ResourceMapping } from './model/mapping.js';
import { normalize } from './model/normalize.js';
import type { Declaration } from './value.js';

interface Provider {
  /** Its folder of engines/iac/rules. */
  folder: string;
  /** How its declaration types start, in lower case. */
  prefixes: string[];
  mappings(): Promise<ResourceMapping[]>;
}

const PROVIDERS: Provider[] = [
  {
    folder: 'aws',
    prefixes: ['aws_', 'aws::'],
    mappings: async () => (await import('./aws/mappings.js')).AWS_MAPPINGS,
  },
  {
    folder: 'azure',
    prefixes: ['azurerm_', 'microsoft.'],
    mappings: async () => (await import('./azure/mappings.js')).AZURE_MAPPINGS,
  },
  {
    folder: 'gcp',
    prefixes: ['google_'],
    mappings: async () => (await import('./gcp/mappings.js')).GCP_MAPPINGS,
  },
];

/** Checks the declarations of one root or template. `paths` are the files that they were worked out from. */
export async function checkDeclarations(
  declarations: Declaration[],
  paths: string[] = [],
): Promise<Observation[]> {
  const types = [...new Set(declarations.map(({ type }) => type.toLowerCase()))];
  const used = PROVIDERS.filter(({ prefixes }) =>
    prefixes.some((prefix) => types.some((type) => type.startsWith(prefix))),
  );
  const observations = used.map(async (provider) =>
    checkResources(provider.folder, normalize(declarations, await provider.mappings()), paths),
  );
  return (await Promise.all(observations)).flat();
}
