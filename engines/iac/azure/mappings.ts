import type { ResourceMapping } from '../model/mapping.js';
import { COMPUTE } from './compute.js';
import { DATABASES } from './databases.js';
import { GOVERNANCE } from './governance.js';
import { NETWORK } from './network.js';
import { SERVICES } from './services.js';
import { STORAGE } from './storage.js';

export const AZURE_MAPPINGS: ResourceMapping[] = [
  COMPUTE,
  DATABASES,
  GOVERNANCE,
  NETWORK,
  SERVICES,
  STORAGE,
].flat();
