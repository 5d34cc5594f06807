export { expiryOf, type HiveDefinition, type HiveRecord, isInForce } from './definition.js';
export { hiveRoutes } from './routes.js';
export { isSecretReference, resolveSecret, secretHive } from './secrets.js';
export { findRecord, noteRecordError } from './store.js';
