import { z } from 'zod';
import { loadRules } from '../../engines/core/shipped/rules.js';
import { type HiveDefinition, isInForce, listRecords, putRecord, userMetadata } from '../hive/index.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { MINUTE } from '../platform/duration.js';
import { Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import type { Vault } from '../platform/vault.js';
import type { AnalysisPool, CodeRules } from '../scanning/index.js';

const HIVE = 'cloudsec_code_rule';
const MAX_RULES = 5000;
const MAX_BYTES = 20_000_000;
const PROBLEMS_SHOWN = 10;

const ruleRecord = z
  .strictObject({
    rules: z
      .union([z.array(z.record(z.string(), z.unknown())).min(1), z.string().min(1)])
      .optional()
      .describe("The list of a rule file in Semgrep's syntax, or the whole file as YAML text."),
    pack: z.literal('default').optional().describe("Stands for scanfarm's own rules."),
    disabled_rules: z.array(z.string()).max(MAX_RULES).optional().describe('Rules of the pack to leave out.'),
    rule_ids: z.array(z.string()).optional().describe('Filled in when the record is saved.'),
  })
  .refine(
    ({ rules, pack }) => (rules === undefined) !== (pack === undefined),
    'give either `rules` or `pack`',
  )
  .refine(({ pack, disabled_rules: disabled }) => pack ?? !disabled, '`disabled_rules` belongs with `pack`');
type RuleRecord = z.infer<typeof ruleRecord>;

function textOf({ rules }: RuleRecord): string | undefined {
  return typeof rules === 'object' ? JSON.stringify({ rules }) : rules;
}

async function enabledRecords(
  { vault, clock }: Platform,
  sql: Sql,
  oid: string,
): Promise<[string, RuleRecord][]> {
  const records = await listRecords(sql, vault, { oid }, HIVE);
  return records
    .filter(({ usr_mtd: metadata }) => isInForce(metadata, clock()))
    .map(({ name, data }) => [name, ruleRecord.parse(data)]);
}

async function defaultRuleIds(): Promise<Set<string>> {
  return new Set((await loadRules<{ id: string }>('sast/rules')).map(({ id }) => id));
}

function checkTotals(records: [string, RuleRecord][]): void {
  const owners = new Map<string, string>();
  for (const [name, { rule_ids: ids = [] }] of records) {
    for (const id of ids) {
      const other = owners.get(id);
      if (other !== undefined)
        throw new Refusal(
          400,
          'invalid_rule',
          `the records ${other} and ${name} both have a rule ${id}`,
          'data.rules',
        );
      owners.set(id, name);
    }
  }
  const bytes = records.reduce((total, [, record]) => total + Buffer.byteLength(textOf(record) ?? ''), 0);
  if (owners.size <= MAX_RULES && bytes <= MAX_BYTES) return;
  const excess = owners.size > MAX_RULES ? `${owners.size} rules` : `${bytes} bytes`;
  const message = `enabled code rules may come to 5,000 rules and 20 MB, and this would make ${excess}; disable some`;
  throw new Refusal(400, 'too_many_rules', message, 'data.rules');
}

export function codeRuleHive(platform: Platform, pool: AnalysisPool): HiveDefinition<RuleRecord> {
  return {
    name: HIVE,
    schema: ruleRecord,
    fromText: (rules) => ({ rules }),
    async prepare({ rule_ids: _earlier, ...record }) {
      const text = textOf(record);
      if (text === undefined) {
        const known = await defaultRuleIds();
        const unknown = record.disabled_rules?.find((id) => !known.has(id));
        if (unknown === undefined) return record;
        throw new Refusal(
          400,
          'invalid_rule',
          `the default pack has no rule ${unknown}`,
          'data.disabled_rules',
        );
      }
      const { ids, problems } = await pool.checkRules(text, AbortSignal.timeout(MINUTE));
      if (problems.length === 0) return { ...record, rule_ids: ids };
      throw new Refusal(400, 'invalid_rule', problems.slice(0, PROBLEMS_SHOWN).join('; '), 'data.rules');
    },
    async saved(trx, { oid, metadata }) {
      if (isInForce(metadata, platform.clock())) checkTotals(await enabledRecords(platform, trx, oid));
    },
  };
}

/** A new organization has the default rules enabled, as a record that it may edit, disable or delete. */
export async function enableDefaultRules(trx: Transaction, vault: Vault, oid: string): Promise<void> {
  const metadata = userMetadata.parse({ comment: "scanfarm's own static analysis rules" });
  const revision = { data: { pack: 'default' }, metadata, author: 'scanfarm', previous: undefined };
  await putRecord(trx, vault, { oid, hive: HIVE, name: 'default-rules' }, revision);
}

/** Exactly the organization's enabled rules. */
export async function codeRulesOf(platform: Platform, oid: string): Promise<CodeRules> {
  const records = (await enabledRecords(platform, platform.sql, oid)).map(([, record]) => record);
  const packs = records.filter(({ pack }) => pack);
  const disabled = [...new Set(packs.flatMap((record) => record.disabled_rules ?? []))];
  const known = disabled.length > 0 ? await defaultRuleIds() : undefined;
  const isAllDisabled = known && [...known].every((id) => disabled.includes(id));
  return {
    defaults: packs.length > 0 && !isAllDisabled,
    custom: records.flatMap((record) => textOf(record) ?? []),
    disabled,
  };
}
