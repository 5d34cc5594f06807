export { catchUpWithMirror } from './catch-up.js';
export { connectionsDue, isConnectionInForce } from './connections.js';
export { withRepository } from './git/fetching.js';
export { REMATCH, requestScan, requestSweep, SCAN, SWEEP } from './jobs.js';
export { commitJudgement, judgeInventory } from './judging.js';
export { policyHive } from './policy-hive.js';
export { providerHive } from './provider-hive.js';
export { refReport } from './ref-report.js';
export { isDefaultBranch, type Repository, repositoryRow, urnsOfConnection } from './repositories.js';
export { gapAnswer, repositoryAnswer } from './repository-answer.js';
export {
  loadInventory,
  pruneSboms,
  putSbom,
  storeFailure,
  storeRematch,
  storeRematchFailure,
  storeScan,
} from './results.js';
export { codeRoutes } from './routes.js';
export { codeRuleHive, enableDefaultRules } from './rule-hive.js';
export { setupFor } from './scan-setup.js';
