import calculator from 'ae-cvss-calculator';
import { SEVERITIES, type Severity } from '../../core/observation.js';
import type { AliasGroup } from './alias-groups.js';

export interface Grade {
  severity: Severity;
  basis: 'malware' | 'publisher' | 'cvss' | 'informational' | 'unrated';
  score?: number;
}

const CVSS_BANDS: [floor: number, Severity][] = [
  [9, 'CRITICAL'],
  [7, 'HIGH'],
  [4, 'MEDIUM'],
  [0.1, 'LOW'],
];

function scoreOf(vector: string): number | undefined {
  try {
    if (vector.startsWith('CVSS:4')) return new calculator.Cvss4P0(vector).calculateScores().overall;
    if (vector.startsWith('CVSS:3.0')) return new calculator.Cvss3P0(vector).calculateScores().base;
    if (vector.startsWith('CVSS:3')) return new calculator.Cvss3P1(vector).calculateScores().base;
    return new calculator.Cvss2(vector).calculateScores().base;
  } catch {
    return undefined;
  }
}

/** The publisher's rating wins over CVSS. A flaw that nobody rated is MEDIUM: unknown is not harmless. */
export function gradeOf({ advisories, ids }: AliasGroup): Grade {
  const scores = advisories.flatMap(({ vectors }) => vectors.flatMap((vector) => scoreOf(vector) ?? []));
  const score = scores.length > 0 ? Math.max(...scores) : undefined;
  if (ids.some((id) => id.startsWith('MAL-'))) return { severity: 'CRITICAL', basis: 'malware', score };

  const ratings = advisories.map(({ rating }) => rating?.toUpperCase().replace('MODERATE', 'MEDIUM'));
  const rated = SEVERITIES.find((severity) => ratings.includes(severity));
  if (rated) return { severity: rated, basis: 'publisher', score };
  if (score !== undefined) {
    return { severity: CVSS_BANDS.find(([floor]) => score >= floor)?.[1] ?? 'INFO', basis: 'cvss', score };
  }
  if (advisories.every(({ informational }) => informational)) {
    const isUnsound = advisories.some(({ informational }) => informational === 'unsound');
    return { severity: isUnsound ? 'LOW' : 'INFO', basis: 'informational' };
  }
  return { severity: 'MEDIUM', basis: 'unrated' };
}
