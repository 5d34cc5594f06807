import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { SEVERITIES } from '../../../engines/core/observation.js';
import { readRuleSources } from '../../../engines/core/shipped/rule-sources.js';
import { CHECKS } from '../../../engines/secrets/grade/checks.js';
import { expand } from './notation.js';
import { reportedIn, sightingsIn } from './scan.js';

const rules = readRuleSources('secrets/rules');
const SEEDS = 5;

const ruleSchema = z.strictObject({
  id: z.string().regex(/^[a-z\d]+(?:-[a-z\d]+)*$/),
  title: z.string().min(8),
  kind: z.enum(['token', 'key', 'password', 'opaque']),
  severity: z.enum(SEVERITIES),
  severityInTests: z.enum(SEVERITIES).optional(),
  cwe: z.string().regex(/^CWE-\d+$/),
  advice: z.string().min(15).endsWith('.'),
  keywords: z.array(z.string().regex(/^[ -@[-~]{2,}$/)).optional(),
  files: z.array(z.string().lowercase()).optional(),
  pattern: z.string().optional(),
  lead: z.string().optional(),
  generic: z.boolean().optional(),
  ignoreCase: z.boolean().optional(),
  assigned: z
    .strictObject({ provider: z.string(), name: z.string().optional(), value: z.string() })
    .optional(),
  check: z.enum(Object.keys(CHECKS)).optional(),
  encoded: z.enum(['basic', 'base64']).optional(),
  examples: z.strictObject({
    path: z.string().optional(),
    fail: z.array(z.string()).min(1),
    pass: z.array(z.string()).min(1),
  }),
});

test('there are at least 200 kinds of provider credential, each with its own id, title and format', () => {
  const providers = rules.filter(({ kind }) => kind === 'token');
  const formats = providers.map(({ lead, pattern, assigned }) => JSON.stringify([lead, pattern, assigned]));
  expect(providers.length).toBeGreaterThanOrEqual(200);
  expect(new Set(formats).size).toBe(providers.length);
  expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length);
  expect(new Set(rules.map(({ title }) => title)).size).toBe(rules.length);
});

describe.each(rules)('$id', (rule) => {
  test('is well formed, and repeats nothing without a bound', () => {
    ruleSchema.parse(rule);
    const operators = `${rule.lead ?? ''}${rule.pattern ?? ''}`.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, '');
    expect(operators).not.toMatch(/[*+]|,\}/);
    expect(Boolean(rule.pattern)).toBe(Boolean(rule.keywords ?? rule.files));
  });

  test('reports its failing examples once', async () => {
    for (const example of rule.examples.fail) {
      for (let seed = 0; seed < SEEDS; seed += 1) {
        const text = expand(example, `${rule.id} ${seed}`);
        const reported = await reportedIn(text, rule.examples.path);
        // Its example needs a key id, which is a finding too.
        const others = rule.id === 'aws-paired-secret-key' ? ['aws-access-key-id'] : [];
        expect(reported, text).toEqual([...others, rule.id]);
      }
    }
  });

  test('is quiet on its passing examples', async () => {
    for (const example of rule.examples.pass) {
      const sightings = await sightingsIn(expand(example), rule.examples.path);
      const heard = sightings.filter(({ confidence }) => rule.kind === 'token' || confidence !== 'low');
      expect(heard, example).toEqual([]);
    }
  });
});
