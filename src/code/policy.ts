import { z } from 'zod';
import { ENGINES } from '../../engines/core/gap.js';
import { bodiesOf, policiesInForce } from '../findings/index.js';
import type { Platform } from '../platform/platform.js';
import { repoMatcher, userGlob } from '../platform/user-glob.js';
import { MAX_EXCLUDES } from '../scanning/index.js';

const globs = z.array(userGlob.min(1)).max(MAX_EXCLUDES).default([]);

/** The body of a `cloudsec_policy` record of the type `code`. */
export const codePolicy = z.strictObject({
  repos: globs.describe('Globs on owner/name. None means every repository.'),
  engines: z
    .array(z.enum(ENGINES))
    .min(1)
    .default([...ENGINES]),
  exclude_paths: globs,
  secrets_history: z.boolean().default(false),
  sast_ruleset: z.unknown().optional().describe('Deprecated and ignored; see the cloudsec_code_rule hive.'),
});
export type CodePolicy = z.output<typeof codePolicy>;

/** The first enabled policy, in name order, that covers the repository. With none, every engine runs. */
export async function codePolicyFor(
  { sql, vault, clock }: Platform,
  oid: string,
  repo: string,
): Promise<CodePolicy> {
  const { records } = await policiesInForce(sql, vault, oid, clock());
  const policies = codePolicy.array().parse(bodiesOf(records, 'code'));
  return policies.find(({ repos }) => repoMatcher(repos)(repo)) ?? codePolicy.parse({});
}
