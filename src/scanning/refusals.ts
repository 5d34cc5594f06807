import type { Engine, Gap } from '../../engines/core/gap.js';
import { hasCodeRules, type Setup } from './families.js';
import type { Output } from './inventory.js';

const FAILURES = new Set(['analysis_failed', 'analysis_crashed', 'file_timeout']);

/** The gap of an engine whose result cannot be trusted, if there is a cause. */
export function claimRefused(engine: Engine, cause: string | undefined): Gap[] {
  if (cause === undefined) return [];
  const reason = `the ${engine} engine ${cause}, so it reports nothing, and its earlier findings stay as they were`;
  return [{ engine, path: '', code: 'code_scan_claim_refused', reason, holds: [{}] }];
}

export function noRulesGap({ engines, codeRules }: Setup): Gap[] {
  if (!engines.includes('sast') || hasCodeRules(codeRules)) return [];
  const reason = 'no code rule is enabled, so no code was analysed';
  return [{ engine: 'sast', path: '', code: 'sast_no_rules', reason, holds: [{}] }];
}

/** An engine that fails on most files is broken, whatever it says of the rest. */
export function mostlyFailed(outputs: Output<unknown>[]): boolean {
  const results = outputs.flatMap((output) => output.results);
  const units = outputs.reduce((total, { quiet }) => total + quiet.length, results.length);
  const failed = results.filter(({ gaps }) => gaps.some(({ code }) => FAILURES.has(code)));
  return failed.length > units / 2;
}
