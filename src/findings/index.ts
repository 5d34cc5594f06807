export type { Subject } from './body.js';
export type { Claim } from './claim.js';
export { countOpenFindings, subjectsWithFindings, sumCounts } from './counts.js';
export { type FindingBody, findingBody, findingSchema } from './finding.js';
export { findingRoutes } from './routes.js';
export { applyClaim, closeSubjects } from './store.js';
export { type UnstoredFinding, unstoredFindings } from './unstored.js';
