import type { ResourceMapping } from '../model/mapping.js';
import { ACCESS } from './access.js';
import { COMPUTE } from './compute.js';
import { DATA } from './data.js';
import { KUBERNETES } from './kubernetes.js';

export const GCP_MAPPINGS: ResourceMapping[] = [ACCESS, COMPUTE, DATA, KUBERNETES].flat();
