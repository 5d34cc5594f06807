import { ENGINES } from '../../engines/core/gap.js';
import type { Platform } from '../platform/platform.js';
import type { Setup } from '../scanning/index.js';
import { codePolicyFor } from './policy.js';
import type { Repository } from './repositories.js';
import { codeRulesOf } from './rule-hive.js';

/** What the organization's policy and rules ask of a scan of this repository. */
export async function setupFor(
  platform: Platform,
  { oid, repo }: Repository,
): Promise<{ setup: Setup; wantsHistory: boolean }> {
  const policy = await codePolicyFor(platform, oid, repo);
  const engines = ENGINES.filter((engine) => policy.engines.includes(engine));
  const setup = {
    engines,
    secretKey: platform.vault.keyFor(`secret hashes of ${oid}`),
    codeRules: await codeRulesOf(platform, oid),
    excludePaths: policy.exclude_paths,
  };
  return { setup, wantsHistory: policy.secrets_history && engines.includes('secrets') };
}
