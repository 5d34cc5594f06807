import type { Analyzer } from '../core/analyzer.js';
import type { Observation } from '../core/observation.js';

export { judgeInfrastructure } from './checks/merge.js';

export function iacAnalyzers(_tools: { helm?: unknown }): Analyzer<Observation>[] {
  return [];
}
