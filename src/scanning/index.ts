export { type Coverage, coverageOf, gapAnswer } from './coverage.js';
export { AVAILABLE_ENGINES } from './engines.js';
export { type Access, type Clone, withClone } from './git/clone.js';
export { parseRemoteUrl, refName, type RemoteUrl } from './git/remote-url.js';
export { ifGitFails, isolatedEnvironment, runGit } from './git/run.js';
export { AnalysisPool } from './pool.js';
export type { SnapshotSource } from './snapshot.js';
export type { InventoryOutcome, JudgeOutcome } from './tasks.js';
