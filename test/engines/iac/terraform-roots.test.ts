import { describe, expect, it } from 'vitest';
import { readTerraform } from '../../../engines/iac/terraform/read.js';
import { terraformUnits } from '../../../engines/iac/terraform/units.js';
import { scanInfrastructure } from '../../support/checks.js';
import { bodiesOf, readUnit } from '../../support/templates.js';
import { memoryTree } from '../../support/tree.js';

function read(main, others = {}) {
  return readUnit(readTerraform, 'main.tf', { 'main.tf': main, ...others });
}

function lines(count, line) {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

const VARIABLE = 'variable "a" {\n  default = "default"\n}\nresource "x" "y" { a = var.a }\n';
const REGISTRY = `variable "open" { default = true }
resource "azurerm_container_registry" "this" { anonymous_pull_enabled = var.open }`;

describe('a Terraform root', () => {
  it('is one unit for each folder, leaving out downloaded modules', () => {
    const paths = ['a.tf', 'b.tf', 'x/m.tf.json', 'y/m.tofu', '.terraform/modules/m/a.tf', 'z/.#a.tf'];
    const tree = memoryTree(Object.fromEntries(paths.map((path) => [path, ''])));
    expect(terraformUnits(tree)).toEqual(['a.tf', 'x/m.tf.json', 'y/m.tofu']);
  });

  it.each([
    [{}, 'default', 'main.tf:2'],
    [{ 'terraform.tfvars': '\na = "file"' }, 'file', 'terraform.tfvars:2'],
    [
      { 'terraform.tfvars': 'a = "file"', 'b.auto.tfvars.json': '{\n"a": "auto"}' },
      'auto',
      'b.auto.tfvars.json:2',
    ],
    [{ 'a_override.tf': 'resource "x" "y" {\n  a = "over"\n}' }, 'over', 'a_override.tf:2'],
    [{ 'main.tofu': 'resource "x" "y" { a = "tofu" }' }, 'tofu', 'main.tofu:1'],
  ])('takes a value from the line that sets it: %j', async (files, value, place) => {
    const { bodies, placeOf } = await read(VARIABLE, files);
    expect([bodies, placeOf('x.y', 'a')]).toEqual([{ 'x.y': { a: value } }, place]);
  });

  it('is evaluated again under each other variable file that is its own', async () => {
    const { variants } = await read(VARIABLE, {
      'dev.tfvars': 'a = "dev"',
      'env/prod.tfvars': 'a = "prod"',
      'unrelated.tfvars': 'b = 1',
      'other/main.tf': '',
      'other/terraform.tfvars': 'a = "other"',
    });
    expect(variants.map((each) => bodiesOf(each)['x.y'].a)).toEqual(['dev', 'prod']);
  });

  it('does not fall back on defaults when its variable file is broken', async () => {
    const { bodies, gaps } = await read(VARIABLE, { 'terraform.tfvars': 'a = "' });
    expect([bodies['x.y'].a, gaps.map(({ path }) => path)]).toEqual(['?', ['terraform.tfvars']]);
  });

  it('fills in optional attributes, converts types and leaves null out', async () => {
    const { bodies, placeOf } = await read(`variable "all" {
      type = map(object({
        port = number
        open = optional(bool, true)
        note = optional(string)
      }))
      default = { web = { port = "80" } }
    }
    resource "x" "y" {
      for_each = var.all
      port     = each.value.port
      open     = each.value.open
      note     = each.value.note
      lifecycle { prevent_destroy = true }
    }`);
    expect(bodies).toEqual({ 'x.y["web"]': { port: 80, open: true } });
    expect(placeOf('x.y["web"]', 'open')).toBe('main.tf:4');
  });

  it('makes no instance for a count of 0, and one where the loop is unknown', async () => {
    const { bodies } = await read(`
      resource "x" "none" { count = 0 }
      resource "x" "counted" { count = var.n }
      resource "x" "keyed" { for_each = var.m }
      resource "x" "chained" {
        for_each = x.keyed
        of       = [each.value.id, x.counted[count.index].id, try(x.none[0].id, "none")]
      }`);
    expect(bodies).toEqual({
      'x.counted[0]': {},
      'x.keyed[*]': {},
      'x.chained[*]': { of: ['?<x.keyed[*]>', '?<x.counted[0]>', 'none'] },
    });
  });

  it('expands dynamic blocks beside plain ones', async () => {
    const { bodies } = await read(`resource "x" "y" {
      rule { port = 1 }
      dynamic "rule" {
        for_each = [2, 3]
        iterator = each_port
        content { port = each_port.value }
      }
      dynamic "never" {
        for_each = []
        content {}
      }
      dynamic "maybe" {
        for_each = var.unset
        content { port = maybe.value }
      }
    }`);
    expect(bodies['x.y']).toEqual({
      rule: [{ port: 1 }, { port: 2 }, { port: 3 }],
      maybe: [{ port: '?' }, '...'],
    });
  });

  it('reads the JSON syntax', async () => {
    const dynamic = { rule: { for_each: [22], content: { port: '${rule.value}' } } };
    const configuration = {
      variable: { v: { type: 'number', default: '1' }, raw: { default: '${kept}' } },
      resource: { x: { y: { '//': 'note', count: '${var.v}', name: 'a${var.raw}', dynamic } } },
    };
    const { bodies } = await readUnit(readTerraform, 'a.tf.json', {
      'a.tf.json': JSON.stringify(configuration),
    });
    expect(bodies).toEqual({ 'x.y[0]': { name: 'a${kept}', rule: [{ port: 22 }] } });
  });

  it('reads files of the repository, with their own lines, and none outside it', async () => {
    const { bodies, placeOf } = await read(
      `resource "x" "y" {
        for_each = fileset(path.module, "teams/*.yaml")
        team     = yamldecode(file(each.key))
        policy   = templatefile("\${path.module}/policy.tpl", { who = "*" })
        outside  = file("../secret")
        inline   = <<END
{
  "a": 1
}
END
      }`,
      { 'teams/a.yaml': '# a\nopen: true', 'policy.tpl': '{\n\n"Principal": "${who}"\n}' },
    );
    const address = 'x.y["teams/a.yaml"]';
    expect(bodies).toEqual({
      [address]: { team: { open: true }, policy: { Principal: '*' }, outside: '?', inline: { a: 1 } },
    });
    const places = [
      ['team', 'open'],
      ['policy', 'Principal'],
      ['inline', 'a'],
    ];
    expect(places.map((keys) => placeOf(address, ...keys))).toEqual([
      'teams/a.yaml:2',
      'policy.tpl:3',
      'main.tf:8',
    ]);
  });

  it('gives the same for UTF-16 with CRLF', async () => {
    const text = 'resource "x" "y" {\n  a = <<E\nb\nE\n}\n';
    const saved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect((await read(saved)).declarations).toEqual((await read(text)).declarations);
  });

  it.each([
    ['resource "x" "y" {\n  a = 1\n', 'line 1: a block is not closed'],
    ['\n\na = "hunter2\n', 'line 3: a string is not closed'],
    ['a = [\n1\n2]', 'line 3: `,` or `]` is missing'],
    ['<<<<<<< ours\na = 1\n', 'merge conflict at line 1'],
    [`a = ${'['.repeat(50_000)}`, 'nested more than 100 deep'],
    ['\0\0\0\0', 'binary data'],
  ])('names the fault of a broken file and reads the others (%#)', async (text, reason) => {
    const { bodies, gaps } = await read(VARIABLE, { 'broken.tf': text });
    expect(Object.keys(bodies)).toEqual(['x.y']);
    expect(gaps).toMatchObject([{ path: 'broken.tf', reason: expect.stringContaining(reason) }]);
    expect(gaps[0].reason).not.toContain('hunter2');
  });

  it.each([
    [
      'a doubling list',
      `locals {\nv0 = [1]\n${lines(60, (n) => `v${n + 1} = [local.v${n}, local.v${n}]`)}\n}`,
    ],
    [
      'a doubling string',
      `locals {\nv0 = "x"\n${lines(60, (n) => `v${n + 1} = "\${local.v${n}}\${local.v${n}}"`)}\n}`,
    ],
    ['a long chain', `locals {\n${lines(5000, (n) => `v${n} = local.v${n + 1}`)}\n}`],
    ['a long sum', `locals { v60 = 1${' + 1'.repeat(50_000)} }`],
    [
      'a chain through nested blocks',
      lines(
        100,
        (n) => `resource "x" "n${n}" {\n${'b {\n'.repeat(90)}a = x.n${n + 1}.id\n${'}\n'.repeat(91)}`,
      ),
    ],
    [
      'a chain through directives',
      `locals {\n${lines(300, (n) => `v${n} = "${'%{if true}'.repeat(90)}\${local.v${n + 1}}${'%{endif}'.repeat(90)}"`)}\n}`,
    ],
    ['a slow search', `locals { v60 = regexall("(a*)*b|a", "${'a'.repeat(30_000)}") }`],
    ['a huge count', 'resource "x" "many" { count = 1e12 }'],
    ['a huge product', `locals { v60 = setproduct(${'range(1000), '.repeat(4)}) }`],
  ])('stops at a limit, with a gap, for %s', async (_, text) => {
    const { gaps } = await read(`${text}\nresource "x" "y" { a = local.v60 }`);
    expect(gaps[0].code).toBe('iac_evaluation_limit');
  });

  it('takes values that depend on each other as unknown', async () => {
    const { bodies } = await read('locals { a = x.y.a }\nresource "x" "y" { a = local.a }');
    expect(bodies).toEqual({ 'x.y': { a: '?' } });
  });
});

describe('a Terraform module', () => {
  it('passes values and references in and out, also between modules that use each other', async () => {
    const { bodies, calls, placeOf } = await read(
      `module "a" {
        source = "./m"
        name   = "first"
        peer   = module.b["k"].id
      }
      module "b" {
        source   = "./m"
        for_each = { k = null }
        name     = each.value
        peer     = module.a.id
      }`,
      {
        'm/main.tf': `variable "name" {
            default  = "fallback"
            nullable = false
          }
          resource "x" "own" { name = var.name }
          resource "x" "link" { to = var.peer }
          output "id" { value = x.own.id }`,
      },
    );
    expect(bodies).toEqual({
      'module.a.x.own': { name: 'first' },
      'module.a.x.link': { to: '?<module.b["k"].x.own>' },
      'module.b["k"].x.own': { name: 'fallback' },
      'module.b["k"].x.link': { to: '?<module.a.x.own>' },
    });
    expect([calls, placeOf('module.a.x.own', 'name')]).toEqual([['m/main.tf'], 'main.tf:3']);
  });

  it('is judged through its callers, or as a root if it has none', async () => {
    const { findings } = await scanInfrastructure({
      'live/main.tf': 'module "m" {\n  source = "../called"\n  open = false\n}',
      'called/main.tf': REGISTRY,
      'uncalled/main.tf': REGISTRY,
    });
    expect(findings.map(({ location }) => location)).toEqual([{ path: 'uncalled/main.tf', line: 1 }]);
  });

  it('leaves the files of other roots unread', async () => {
    const tree = memoryTree({ 'a/main.tf': VARIABLE, 'b/main.tf': VARIABLE });
    const seen = [];
    await readTerraform('a/main.tf', { list: tree.list, read: (path) => seen.push(path) && tree.read(path) });
    expect(seen).toEqual(['a/main.tf']);
  });

  it.each([
    ['git::https://user:hunter2@example.com/m.git', 'iac_remote_module'],
    ['acme/network/aws', 'iac_remote_module'],
    ['../outside', 'iac_remote_module'],
    ['./absent', 'iac_missing_module'],
    ['./', 'iac_evaluation_limit'],
  ])('from %s is a gap, and its outputs are unknown', async (source, code) => {
    const { bodies, gaps } = await read(
      `\nmodule "m" { source = "${source}" }\nresource "x" "y" { a = module.m.out }`,
    );
    expect(bodies).toEqual({ 'x.y': { a: '?' } });
    expect(gaps).toMatchObject([
      { path: 'main.tf', code, reason: expect.stringMatching(/^at line 2, (?!.*hunter2)/) },
    ]);
  });

  it('is no gap when it is remote but not used', async () => {
    expect((await read('module "m" {\n  source = "acme/network/aws"\n  count = 0\n}')).gaps).toEqual([]);
  });

  it('stops at a long chain of modules', async () => {
    const calls = lines(1000, (n) => `module "m${n}" {\n  source = "./m"\n  a = module.m${n + 1}.a\n}`);
    const { gaps } = await read(calls, { 'm/a.tf': `${VARIABLE}output "a" { value = var.a }` });
    expect(gaps[0].code).toBe('iac_evaluation_limit');
  });

  it('stops modules that multiply each other', async () => {
    const call = 'module "m" {\n  source = "./m"\n  count = 1000\n}';
    const { gaps } = await read(call, { 'm/a.tf': call, 'm/m/a.tf': call, 'm/m/m/a.tf': VARIABLE });
    expect(gaps.map(({ code }) => code)).toEqual(['iac_evaluation_limit']);
  });
});
