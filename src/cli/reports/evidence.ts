import type { FlowStep } from '../../../engines/core/observation.js';
import type { FindingBody } from '../../findings/index.js';

function isStep(step: unknown): step is FlowStep {
  return step instanceof Object && 'path' in step && 'line' in step && 'text' in step;
}

/** From source to sink; empty for a finding that is not about a flow. */
export function flowOf({ evidence }: FindingBody): FlowStep[] {
  return Array.isArray(evidence.flow) ? evidence.flow.filter(isStep) : [];
}

export function textIn({ evidence }: FindingBody, key: string): string | undefined {
  const value = evidence[key];
  return typeof value === 'string' && value !== '' ? value : undefined;
}
