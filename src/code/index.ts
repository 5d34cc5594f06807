export { catchUpWithMirror } from './catch-up.js';
export { connectionsDue, isConnectionInForce } from './connections.js';
export { withRepository } from './git/fetching.js';
export { REMATCH, requestRematch, requestScan, requestSweep, SCAN, SWEEP } from './jobs.js';
export { providerHive } from './provider-hive.js';
export {
  isDefaultBranch,
  type Repository,
  repositoryRow,
  subjectOf,
  urnsOfConnection,
} from './repositories.js';
export { repositoryAnswer } from './repository-answer.js';
export {
  loadInventory,
  lockUnchanged,
  pruneSboms,
  putSbom,
  storeFailure,
  storeRematch,
  storeRematchFailure,
  storeScan,
} from './results.js';
export { codeRoutes } from './routes.js';
