import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readArm } from '../../../engines/iac/arm/read.js';
import { scanInfrastructure } from '../../support/checks.js';
import { bodiesOf, readUnit } from '../../support/templates.js';

const PARAMETERS = {
  Tier: { type: 'string', defaultValue: 'Basic' },
  unset: { type: 'string' },
  hidden: { type: 'secureString', defaultValue: 'hunter2' },
};
const VARIABLES = {
  sizes: { Basic: [1, 2] },
  circular: "[variables('circular')]",
  copy: [{ name: 'disks', count: 2, input: "[copyIndex('disks', 1)]" }],
};
const TWICE = { parameters: [{ name: 'n' }], output: { value: "[mul(parameters('n'), 2)]" } };

function template(resources, rest = {}) {
  const functions = [{ namespace: 'my', members: { twice: TWICE } }];
  const whole = { contentVersion: '1', parameters: PARAMETERS, variables: VARIABLES, functions, resources };
  return JSON.stringify({ ...whole, ...rest }, null, 1);
}

function read(text, others = {}) {
  return readUnit(readArm, 'main.json', { 'main.json': text, ...others });
}

function thing(name, rest = {}) {
  return { type: 'Microsoft.X/y', name, ...rest };
}

async function valueOf(value) {
  return (await read(template([thing('it', { value })]))).bodies['microsoft.x/y/it'].value;
}

describe('an ARM template', () => {
  it.each([
    ["[PARAMETERS('tier')]", 'Basic'],
    ["[variables('sizes')[parameters('Tier')][1]]", 2],
    ["[variables('disks')]", [1, 2]],
    ["[concat('it''s ', toLower('A'), 1)]", "it's a1"],
    ["[format('{1}-{0}{{}}', 'a', add(1, -3))]", '-2-a{}'],
    ["[if(and(equals(1, 1), not(empty('a'))), json('[1]'), null())]", [1]],
    ["[union(createObject('a', createObject('b', 1)), json('{\"a\": {\"c\": 2}}'))]", { a: { b: 1, c: 2 } }],
    ["[coalesce(tryGet(variables('sizes'), 'none'), last(split('a/b', '/')))]", 'b'],
    [
      "[map(filter(range(1, 3), lambda('x', greater(lambdaVariables('x'), 1))), lambda('x', my.twice(lambdaVariables('x'))))]",
      [4, 6],
    ],
    ['[[not an expression]', '[not an expression]'],
    [
      { copy: [{ name: 'rules', count: 2, input: { n: "[copyIndex('rules')]" } }] },
      { rules: [{ n: 0 }, { n: 1 }] },
    ],
    [
      ["[parameters('unset')]", "[parameters('hidden')]", "[variables('circular')]", '[broken(]'],
      ['?', '?', '?', '?'],
    ],
    ["[concat('st', uniqueString(resourceGroup().id))]", '?st_'],
    [
      "[reference(resourceId('Microsoft.Sql/servers', parameters('unset'))).host]",
      '?<microsoft.sql/servers/{unset}>',
    ],
  ])('works out %j', async (value, expected) => {
    expect(await valueOf(value)).toEqual(expected);
  });

  it('gives a value for any run of tokens', async () => {
    const tokens =
      "concat( if( take( format( substring( range( json( union( ) ) , , ' 'a' '{0}' 1 -1 .a [ ] true()";
    const soup = fc.array(fc.constantFrom(...tokens.split(' ')), { maxLength: 10 });
    const property = fc.asyncProperty(soup, async (parts) => {
      expect(await valueOf(`[${parts.join('')}]`)).toBeDefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('reads comments, strings over several lines and keys in any case, and keeps the lines', async () => {
    const { bodies, placeOf } = await read(`{ // a "comment
      "Resources": [{ "Type": "Microsoft.X/y", /* "b */ "NAME": "[concat('a',
          '//b')]",
        "value": 1 }] }`);
    const [address] = Object.keys(bodies);
    expect([bodies[address].NAME, placeOf(address, 'value')]).toEqual(['a//b', 'main.json:4']);
  });

  it('makes the instances of a loop, and drops what a false condition or `existing` rules out', async () => {
    const resources = {
      looped: thing("[concat('n', copyIndex())]", {
        copy: { name: 'c', count: 3 },
        condition: '[less(copyIndex(), 2)]',
      }),
      maybe: thing('maybe', { condition: "[empty(parameters('unset'))]" }),
      old: thing('old', { existing: true }),
    };
    const { bodies } = await read(template(resources, { languageVersion: '2.0' }));
    expect(Object.keys(bodies)).toEqual(['microsoft.x/y/n0', 'microsoft.x/y/n1', 'microsoft.x/y/maybe']);
  });

  it('links a part to its parent, nested or not, even when the name is unknown', async () => {
    const name = "concat(parameters('unset'), uniqueString(resourceGroup().id))";
    const { declarations, bodies } = await read(
      template([
        thing(`[${name}]`, { resources: [{ type: 'parts', name: 'inner' }] }),
        { type: 'Microsoft.X/y/parts', name: `[format('{0}/outer', ${name})]` },
      ]),
    );
    const [parent, ...parts] = declarations;
    const expected = ['Microsoft.X/y/parts', `?<${parent.address}>`];
    expect(parts.map(({ type, address }) => [type, bodies[address].parent])).toEqual([expected, expected]);
  });

  it.each([
    ['inner', 'passed'],
    ['outer', 'Basic'],
  ])('evaluates an inline deployment in its %s scope', async (scope, value) => {
    const properties = {
      expressionEvaluationOptions: { scope },
      parameters: { Tier: { value: 'passed' } },
      template: { parameters: PARAMETERS, resources: [thing('it', { value: "[parameters('Tier')]" })] },
    };
    const { bodies } = await read(
      template([{ type: 'Microsoft.Resources/deployments', name: 'd', properties }]),
    );
    expect(Object.values(bodies).map((body) => body.value)).toEqual([value]);
  });

  it('is evaluated under each of its own parameter files', async () => {
    const file = (value) => `{"parameters": {\n"tier": {"value": "${value}"}}}`;
    const { declarations, variants, placeOf } = await read(
      template([thing('it', { value: "[parameters('Tier')]" })]),
      {
        'main.parameters.json': file('first'),
        'parameters/prod.json': file('second'),
        'other.json': '{}',
        'other.parameters.json': file('foreign'),
      },
    );
    const values = [declarations, ...variants].map((each) => bodiesOf(each)['microsoft.x/y/it'].value);
    expect([values, placeOf('microsoft.x/y/it', 'value')]).toEqual([
      ['first', 'second'],
      'main.parameters.json:2',
    ]);
  });

  it('stops a variable that doubles itself', async () => {
    const doubling = Array.from({ length: 60 }, (_, n) => [
      `v${n + 1}`,
      `[concat(variables('v${n}'), variables('v${n}'))]`,
    ]);
    const variables = { v0: 'x', ...Object.fromEntries(doubling) };
    const { gaps } = await read(template([thing('it', { value: "[variables('v60')]" })], { variables }));
    expect(gaps[0].code).toBe('iac_evaluation_limit');
  });

  it('has gaps for a linked template, a broken one, and Bicep that is not compiled', async () => {
    const properties = { templateLink: { uri: 'https://example.com/far.json' } };
    const { gaps } = await scanInfrastructure({
      'linked.json': template([{ type: 'Microsoft.Resources/deployments', name: 'd', properties }]),
      'broken.json': template([thing('it')]).slice(0, -1),
      'alone.bicep': '',
      'built.bicep': '',
      'built.json': template([thing('it')]),
    });
    expect(Object.fromEntries(gaps.map(({ path, code }) => [path, code]))).toEqual({
      'linked.json': 'iac_remote_module',
      'broken.json': 'unreadable_file',
      'alone.bicep': 'iac_bicep_unsupported',
    });
  });
});
