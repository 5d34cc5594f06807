import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { COMPARISONS } from '../../engines/core/detect/language.js';
import { SEVERITIES } from '../../engines/core/observation.js';
import { readRuleSources } from '../../engines/core/shipped/rule-sources.js';
import { iacAnalyzers, judgeInfrastructure, selectRoots } from '../../engines/iac/index.js';
import { analyzeFiles } from './tree.js';

/** The file that an example of each format is saved as. */
const FILES = {
  terraform: 'main.tf',
  cloudformation: 'template.yaml',
  arm: 'azuredeploy.json',
  kubernetes: 'manifest.yaml',
  dockerfile: 'Dockerfile',
  compose: 'docker-compose.yml',
  workflow: '.github/workflows/ci.yml',
  action: 'action.yml',
};
const HOLE = '<?>';
/** An example that names a `type` is the body of one resource of that type. */
const RESOURCES = {
  arm: (type) =>
    `{ "contentVersion": "1.0.0.0", "resources": [{ "type": "${type}", "name": "example", "properties": {\n  ${HOLE}\n} }] }\n`,
  terraform: (type) => `resource "${type}" "example" {\n  ${HOLE}\n}\n`,
  cloudformation: (type) => `Resources:\n  Example:\n    Type: ${type}\n    Properties:\n      ${HOLE}\n`,
};

const literal = z.union([z.string(), z.number(), z.boolean()]);
const path = z.string().regex(/^(?:event|root)(?:\/|$)/);
const not = z.boolean().optional();
const detect = z.lazy(() =>
  z.discriminatedUnion('op', [
    z.strictObject({ op: z.enum(['and', 'or']), rules: z.array(detect).min(1), not }),
    z.strictObject({ op: z.literal('scope'), path, rule: detect, not }),
    z.strictObject({ op: z.literal('exists'), path, not }),
    z.strictObject({
      op: z.enum(COMPARISONS),
      path,
      value: z.union([literal, z.array(literal).min(1)]),
      'case sensitive': z.boolean().optional(),
      not,
    }),
  ]),
);
const texts = z.union([literal, z.array(literal).min(1)]);
const example = z.strictObject({
  type: z.string().optional(),
  template: z.string().includes(HOLE).optional(),
  fail: texts,
  pass: texts,
});
const checkShape = z.strictObject({
  id: z.string().regex(/^[a-z0-9]+(?:-[a-z0-9]+)+$/),
  title: z.string().min(10).max(110),
  resource_type: z.union([z.string(), z.array(z.string()).min(1)]),
  severity: z.enum(SEVERITIES),
  cwe: z
    .string()
    .regex(/^CWE-\d+$/)
    .optional(),
  remediation: z.string().min(20),
  detect,
  once: z.boolean().optional(),
  supersedes: z.array(z.string()).optional(),
  examples: z.partialRecord(z.enum(Object.keys(FILES)), example).refine((all) => Object.keys(all).length > 0),
});

/** The findings and gaps of the whole infrastructure engine on some files. */
export async function scanInfrastructure(files, tools = {}) {
  const { facts, gaps } = await analyzeFiles(iacAnalyzers(tools), files);
  const roots = selectRoots(facts);
  return { findings: judgeInfrastructure(roots.observations), gaps: [...gaps, ...roots.gaps] };
}

/** An example is a whole file, or what fills each `<?>` of a template, indented as the hole's line is. */
function textsOf(format, { type, template = type && RESOURCES[format](type) }, fillings) {
  return [fillings].flat().map((filling) => {
    if (template === undefined) return filling;
    const fill = (line) =>
      line.replaceAll(HOLE, () => `${filling}`.trimEnd().replaceAll('\n', `\n${/^ */.exec(line)[0]}`));
    return template.split('\n').map(fill).join('\n');
  });
}

/** Tests the shape and runs the examples of every check in a folder of engines/iac/rules. */
export function describeChecks(folder) {
  const checks = readRuleSources(`iac/rules/${folder}`);
  const ids = checks.map(({ id }) => id);
  describe(`the ${folder} checks`, () => {
    it('have ids and titles of their own, and supersede only each other', () => {
      const titles = checks.map(({ title }) => title);
      expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
      expect(titles.filter((title, index) => titles.indexOf(title) !== index)).toEqual([]);
      expect(ids).toEqual(expect.arrayContaining(checks.flatMap(({ supersedes = [] }) => supersedes)));
    });

    it.each(checks.map((check) => [check.id, check]))('%s tells its examples apart', async (id, check) => {
      expect(checkShape.safeParse(check).error?.issues).toBeUndefined();
      for (const [format, examples] of Object.entries(check.examples)) {
        for (const verdict of ['fail', 'pass']) {
          for (const text of textsOf(format, examples, examples[verdict])) {
            const { findings, gaps } = await scanInfrastructure({ [FILES[format]]: text });
            const count = findings.filter(({ ruleId }) => ruleId === id).length;
            const outcome = { count, gaps: gaps.map(({ reason }) => reason) };
            expect(outcome, `should ${verdict}:\n${text}`).toEqual({
              count: Number(verdict === 'fail'),
              gaps: [],
            });
          }
        }
      }
    });
  });
  return checks;
}
