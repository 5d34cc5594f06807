import { unstoredFindings } from '../findings/index.js';
import { coverageOf, type JudgeOutcome } from '../scanning/index.js';
import { type Repository, subjectOf } from './repositories.js';

const MAX_LISTED = 1000;

/** The result of a scan of another ref than the default branch, which changes nothing stored. */
export function refReport(repository: Repository, { seen, gaps, hidden }: JudgeOutcome): object {
  const findings = unstoredFindings(subjectOf(repository), seen);
  const coverage = coverageOf(gaps);
  return {
    repo: repository.repo,
    ...coverage,
    gaps: coverage.gaps.slice(0, MAX_LISTED),
    hidden,
    ref_findings: findings.slice(0, MAX_LISTED),
    total: findings.length,
  };
}
