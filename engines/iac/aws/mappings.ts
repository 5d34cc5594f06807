import type { ResourceMapping } from '../model/mapping.js';
import { ANALYTICS } from './analytics.js';
import { AUDITING } from './auditing.js';
import { COMPUTE } from './compute.js';
import { DATABASES } from './databases.js';
import { EDGE } from './edge.js';
import { IDENTITY } from './identity.js';
import { MESSAGING } from './messaging.js';
import { NETWORK } from './network.js';
import { STORAGE } from './storage.js';

export const AWS_MAPPINGS: ResourceMapping[] = [
  ...ANALYTICS,
  ...AUDITING,
  ...COMPUTE,
  ...DATABASES,
  ...EDGE,
  ...IDENTITY,
  ...MESSAGING,
  ...NETWORK,
  ...STORAGE,
];
