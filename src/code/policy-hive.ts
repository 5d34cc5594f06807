import { z } from 'zod';
import { ENGINES } from '../../engines/core/gap.js';
import { type HiveDefinition, isInForce, listRecords } from '../hive/index.js';
import { globMatcher, globProblem } from '../platform/globs.js';
import type { Platform } from '../platform/platform.js';
import { MAX_EXCLUDES } from '../scanning/index.js';

const glob = z
  .string()
  .min(1)
  .superRefine((text, context) => {
    const problem = globProblem(text);
    if (problem) context.addIssue(problem);
  });

const codePolicy = z.strictObject({
  repos: z
    .array(glob)
    .max(MAX_EXCLUDES)
    .default([])
    .describe('Globs on owner/name. None means every repository.'),
  engines: z
    .array(z.enum(ENGINES))
    .min(1)
    .default([...ENGINES]),
  exclude_paths: z.array(glob).max(MAX_EXCLUDES).default([]),
  secrets_history: z.boolean().default(false),
  sast_ruleset: z.unknown().optional().describe('Deprecated and ignored; see the cloudsec_code_rule hive.'),
});
export type CodePolicy = z.output<typeof codePolicy>;

const policyRecord = z.strictObject({
  policy_type: z.literal('code', 'must be "code"; there are no other policies yet'),
  code: codePolicy,
});

export const policyHive: HiveDefinition<z.output<typeof policyRecord>> = {
  name: 'cloudsec_policy',
  schema: policyRecord,
};

function covers({ repos }: CodePolicy, repo: string): boolean {
  const hasWanted = repos.some((each) => !each.startsWith('!'));
  // `*` alone means every repository, though their names hold a slash.
  return globMatcher(hasWanted ? repos : ['**', ...repos], (each) => (each === '*' ? '**' : each))(repo);
}

/** The first enabled policy, in name order, that covers the repository. With none, every engine runs. */
export async function codePolicyFor(
  { sql, vault }: Platform,
  oid: string,
  repo: string,
): Promise<CodePolicy> {
  const records = await listRecords(sql, vault, oid, policyHive.name);
  const policies = records
    .filter(({ usr_mtd: metadata }) => isInForce(metadata))
    .map(({ data }) => policyRecord.parse(data).code);
  return policies.find((policy) => covers(policy, repo)) ?? codePolicy.parse({});
}
