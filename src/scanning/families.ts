import type { Analyzer } from '../../engines/core/analyzer.js';
import type { CodeUse } from '../../engines/core/code-use.js';
import { type Engine, ENGINES } from '../../engines/core/gap.js';
import type { Observation } from '../../engines/core/observation.js';
import { engineDigest } from '../../engines/core/shipped/digest.js';
import type { Package } from '../../engines/dependencies/packages.js';
import type { RuntimeUse } from '../../engines/eol/index.js';
import type { UnitReport } from '../../engines/iac/index.js';
import type { Sighting } from '../../engines/secrets/index.js';
import { hashOf } from '../platform/hash.js';

/** A family is the analyzers that give one kind of fact. */
export interface Facts {
  dependencies: Package;
  eol: RuntimeUse;
  iac: UnitReport;
  secrets: Sighting;
  sast: Observation;
  codeUse: CodeUse;
}
export type Family = keyof Facts;

/** The quick ones come first, so that a slow one cannot use up their time. */
export const FAMILIES: Family[] = ['dependencies', 'eol', 'secrets', 'iac', 'codeUse', 'sast'];

export interface CodeRules {
  defaults: boolean;
  /** Texts in Semgrep's syntax, each of which has passed `checkRules`. */
  custom: string[];
  /** Ids of default rules to leave out. */
  disabled: string[];
}

/** What a scan is asked to do. */
export interface Setup {
  engines: Engine[];
  /** Keys the hashes that stand for secrets. */
  secretKey: Uint8Array;
  codeRules: CodeRules;
  excludePaths: string[];
}

export function engineOf(family: Family): Engine {
  return family === 'codeUse' ? 'sast' : family;
}

export function hasCodeRules({ defaults, custom }: CodeRules): boolean {
  return defaults || custom.length > 0;
}

export function isWanted(family: Family, { engines, codeRules }: Setup): boolean {
  if (family === 'sast' && !hasCodeRules(codeRules)) return false;
  return engines.includes(engineOf(family)) && (family !== 'codeUse' || engines.includes('dependencies'));
}

/** Each is loaded when first needed, since most scans need few of them. */
const LOADERS: { [Each in Family]: (setup: Setup) => Promise<Analyzer<Facts[Each]>[]> } = {
  dependencies: async () => (await import('../../engines/dependencies/analyzers.js')).DEPENDENCY_ANALYZERS,
  eol: async () => (await import('../../engines/eol/index.js')).EOL_ANALYZERS,
  secrets: async ({ secretKey }) => [
    (await import('../../engines/secrets/index.js')).secretAnalyzer(secretKey),
  ],
  async iac() {
    const [{ iacAnalyzers }, { findHelm }] = await Promise.all([
      import('../../engines/iac/index.js'),
      import('./helm.js'),
    ]);
    return iacAnalyzers({ helm: await findHelm() });
  },
  async sast({ codeRules }) {
    const [{ sastAnalyzers }, { maskSecrets, secretsDigest }] = await Promise.all([
      import('../../engines/sast/index.js'),
      import('../../engines/secrets/index.js'),
    ]);
    return sastAnalyzers({ ...codeRules, mask: maskSecrets, maskDigest: secretsDigest() });
  },
  codeUse: async () => (await import('../../engines/sast/reachability/index.js')).CODE_USE_ANALYZERS,
};

/** Changes whenever any analyzer's digest or units might, and is known without loading one. */
export async function signatureOf({ engines, secretKey, codeRules }: Setup): Promise<string> {
  const helm = engines.includes('iac') ? await (await import('./helm.js')).findHelm() : undefined;
  const key = Buffer.from(secretKey).toString('hex');
  return hashOf(ENGINES.map(engineDigest), engines.toSorted(), key, codeRules, helm?.version);
}

export function analyzersOf<Each extends Family>(
  family: Each,
  setup: Setup,
): Promise<Analyzer<Facts[Each]>[]> {
  return LOADERS[family](setup);
}
