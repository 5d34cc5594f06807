import { z } from 'zod';
import { findRecord } from '../hive/index.js';
import { durationText, millisecondsOf, MINUTE } from '../platform/duration.js';
import type { Platform } from '../platform/platform.js';

export const PROVIDER_HIVE = 'cloudsec_provider';
const MAX_REPOSITORIES = 10_000;

const repoName = z
  .string()
  .max(255)
  .refine(
    (text) => /^[\p{L}\p{N}_.~+@-]+(?:\/[\p{L}\p{N}_.~+@-]+)+$/u.test(text),
    'must look like owner/name',
  );

export const providerRecord = z.strictObject({
  provider_type: z.literal('git', 'this release has only the "git" provider'),
  repositories: z.array(z.strictObject({ repo: repoName, url: z.string().max(2000) })).max(MAX_REPOSITORIES),
  credentials: z
    .string()
    .max(65_536)
    .optional()
    .describe('A token, `user:token` or an SSH private key; better, `hive://secret/<name>`.'),
  known_hosts: z
    .string()
    .max(65_536)
    .optional()
    .describe('SSH host keys. Without them, the first seen is trusted.'),
  refresh: durationText
    .refine((text) => millisecondsOf(text) >= MINUTE, 'must be 1m or more')
    .optional()
    .describe('How often every repository is scanned. The default is 6h.'),
  internal_domains: z.array(z.string().max(255)).max(1000).optional(),
  sync_now: z
    .union([z.string().max(200), z.number(), z.boolean()])
    .optional()
    .describe('Change it to start a sweep.'),
});
export type ProviderRecord = z.infer<typeof providerRecord>;

export async function readProviderRecord(
  { sql, vault }: Platform,
  oid: string,
  name: string,
): Promise<ProviderRecord | undefined> {
  const record = await findRecord(sql, vault, { oid, hive: PROVIDER_HIVE, name });
  return record && providerRecord.parse(record.data);
}
