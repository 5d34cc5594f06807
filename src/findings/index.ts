export type { Claim } from './claim.js';
export { countOpenFindings, subjectsWithFindings, sumCounts } from './counts.js';
export { type FindingBody, findingBody, findingSchema, type Subject } from './finding.js';
export { findingRoutes } from './routes.js';
export { applyClaim, closeSubjects } from './store.js';
export { type UnstoredFinding, unstoredFindings } from './unstored.js';
