import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readTerraform } from '../../../engines/iac/terraform/read.js';
import { readUnit } from '../../support/templates.js';

const PRELUDE = `
variable "unset" {}
resource "bucket" "logs" {
  name = "logs"
  rule { days = 3 }
}
resource "bucket" "many" { count = 2 }
`;

function read(text) {
  return readUnit(readTerraform, 'main.tf', { 'main.tf': text });
}

async function valueOf(expression) {
  const { bodies, gaps } = await read(`${PRELUDE}\nresource "x" "y" {\n  value = ${expression}\n}\n`);
  expect(gaps).toEqual([]);
  return bodies['x.y'].value;
}

describe('a Terraform expression', () => {
  it.each([
    ['1 + 2 * 3 - 8 / 4 % 3', 5],
    ['10 - 2 - 3', 5],
    ['!false && 1 < 2 || 1 == 2', true],
    ['true ? 1 : false ? 2 : 3', 1],
    ['-(1 + 1)', -2],
    ['"5" + 1', 6],
    ['[1, 2] == [1, 2]', true],
    ['(\n1 +\n2 # three\n)', 3],
    ['{\n a = 1\n ("b") = 2\n "c" : 3, for = 4 }', { a: 1, b: 2, c: 3, for: 4 }],
    ['[for index, item in ["a", "b"] : "${index}${item}" if index > 0]', ['1b']],
    ['{ for word in ["ab", "ac", "b"] : substr(word, 0, 1) => word... }', { a: ['ab', 'ac'], b: ['b'] }],
    ['[for key, item in toset(["b", "a", "b"]) : key]', ['a', 'b']],
    ['[{ a = [1] }, { a = [2] }][*].a[0]', [1, 2]],
    ['[{ a = [1] }, { a = [2] }].*.a[0]', [1]],
    ['null[*]', []],
    ['[[1, 2]].0.1', 2],
    ['"${true}"', true],
    ['" a ${"b"} $${c} %%{d} \\u00e9\\n # //"', ' a b ${c} %{d} é\n # //'],
    ['"%{ if 1 > 2 }x%{ else }y%{ endif } ${~ "z" ~} !"', 'yz!'],
    ['<<-END\n    a\n      ${"b"} "c" \\n\n    END', 'a\n  b "c" \\n\n'],
    ['<<END\n%{ for x in [1, 2] ~}\n${x},\n%{ endfor ~}\nEND', '1,\n2,\n'],
    ['merge({ a = 1, b = 1 }, null, { b = 2 })', { a: 1, b: 2 }],
    ['merge([{ a = 1 }, { b = 2 }]...)', { a: 1, b: 2 }],
    ['lookup({ a = 1 }, "b", 2)', 2],
    ['try({}.missing, [][0], "last")', 'last'],
    ['[can({}.missing), can(1)]', [false, true]],
    ['coalesce(null, "", "x")', 'x'],
    ['flatten(concat([[1]], [[[2]], 3]))', [1, 2, 3]],
    ['element(["a", "b"], 3)', 'b'],
    ['zipmap(keys({ b = 1, a = 2 }), range(2))', { a: 0, b: 1 }],
    ['setproduct(["a"], [1, 2])[1]', ['a', 2]],
    ['setsubtract(["a", "b"], ["a"])', ['b']],
    ['[one([]), one([1]), sum([1, 2]), max(1, 3), length("né")]', [null, 1, 3, 3, 2]],
    ['format("%s-%03d-%q %%", "a", 7, "b")', 'a-007-"b" %'],
    ['formatlist("%s/%s", ["a", "b"], "c")', ['a/c', 'b/c']],
    ['join("-", compact(split(",", upper("a,,b"))))', 'A-B'],
    ['[replace("a.b", ".", "$&"), replace("ab", "/(a)(b)/", "$2$1")]', ['a$&b', 'ba']],
    [
      '[regex("(\\\\d+)-(\\\\w)", "x12-y"), regexall("a", "aba")]',
      [
        ['12', 'y'],
        ['a', 'a'],
      ],
    ],
    ['[cidrsubnet("10.0.0.0/16", 8, 3), cidrhost("10.0.0.0/24", -2)]', ['10.0.3.0/24', '10.0.0.254']],
    ['cidrsubnets("10.1.0.0/16", 4, 8, 4)', ['10.1.0.0/20', '10.1.16.0/24', '10.1.32.0/20']],
    ['cidrsubnet("fd00::/48", 16, 10)', 'fd00:0:0:a::/64'],
    ['[jsondecode("{\\"a\\": [1]}"), yamldecode("a: true")]', [{ a: [1] }, { a: true }]],
    ['"x${jsonencode({ b = 1, a = "2" })}"', 'x{"a":"2","b":1}'],
    ['templatestring("$${a}!", { a = "hi" })', 'hi!'],
  ])('%s is worked out', async (expression, expected) => {
    expect(await valueOf(expression)).toEqual(expected);
  });

  it.each([
    ['var.unset', '?'],
    ['var.undeclared.field[0]', '?'],
    ['provider::aws::arn_parse("x")', '?'],
    ['{}.missing', '?'],
    ['try(var.unset.a, "fallback")', '?'],
    ['[var.unset && false, var.unset || true, var.unset && true]', [false, true, '?']],
    ['[var.unset ? 1 : 1, var.unset ? 1 : 2]', [1, '?']],
    ['"a-${var.unset}" != ""', true],
    ['merge({ a = 1 }, var.unset, { b = 2 })', { b: 2, '...': true }],
    ['concat(["a"], var.unset)', ['a', '?', '...']],
    ['length(concat(["a"], var.unset))', '?'],
    ['[for x in [1, 2] : x if x == 1 || var.unset]', [1, '...']],
    ['[bucket.logs.name, bucket.logs.rule[0].days]', ['logs', 3]],
    ['[bucket.logs.id, bucket.logs.rule[0].id]', ['?<bucket.logs>', '?<bucket.logs>']],
    ['"${bucket.logs.arn}/*"', '?_/*<bucket.logs>'],
    ['bucket.many[*].id', ['?<bucket.many[0]>', '?<bucket.many[1]>']],
    ['bucket.many[var.unset].id', '?<bucket.many[0],bucket.many[1]>'],
    ['jsonencode({ Action = "*", Resource = bucket.logs.arn })', { Action: '*', Resource: '?<bucket.logs>' }],
    [
      '<<END\n{"a": "${bucket.logs.arn}/*", "b": ${jsonencode([var.unset, 1])}, "c": ${var.unset}}\nEND',
      { a: '?_/*<bucket.logs>', b: ['?', 1], c: '?' },
    ],
  ])('%s keeps what is known and no more', async (expression, expected) => {
    expect(await valueOf(expression)).toEqual(expected);
  });

  it('reads any JSON value as the same value', async () => {
    const scalars = fc.oneof(fc.nat(), fc.boolean(), fc.stringMatching(/^[\w "\\#/{}é\n-]{0,12}$/));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        scalars,
        fc.array(tie('value')),
        fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), tie('value')),
      ),
    }));
    const property = fc.asyncProperty(value, fc.nat(2), async (data, indent) => {
      expect(await valueOf(JSON.stringify(data, null, indent))).toEqual(data);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('gives a value or a gap for any run of tokens', async () => {
    const tokens =
      '" ${ %{ } { [ ] ( ) , . * ? : = => ... for in if else endif <<E\n \nE\n \n 1 a var.a merge( /* # ~ ! -';
    const soup = fc.array(fc.constantFrom(' ', ...tokens.split(' ')), { maxLength: 14 });
    const property = fc.asyncProperty(soup, async (parts) => {
      const { declarations, gaps } = await read(`resource "x" "y" {\n a = ${parts.join('')}\n}`);
      expect(declarations.length + gaps.length).toBe(1);
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
