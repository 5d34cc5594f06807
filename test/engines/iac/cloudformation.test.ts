import { describe, expect, it } from 'vitest';
import { readCloudFormation } from '../../../engines/iac/cloudformation/read.js';
import { scanInfrastructure } from '../../support/checks.js';
import { readUnit } from '../../support/templates.js';

const HEAD = `Parameters:
  Stage:
    Type: String
    Default: prod
  Ports: { Type: CommaDelimitedList, Default: '22, 80' }
  Unset: { Type: String }
  Hidden: { Type: String, NoEcho: true, Default: hunter2 }
  Stored: { Type: 'AWS::SSM::Parameter::Value<String>', Default: /path }
Mappings:
  Sizes:
    prod: { Disk: 100, Open: yes }
    test: { Disk: 10, Open: yes }
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsTest: !Not [!Condition IsProd]
  Maybe: !And [!Condition IsProd, !Equals [!Ref Unset, x]]
  InChina: !Equals [!Ref 'AWS::Partition', aws-cn]
  Circular: !Not [!Condition Circular]
Resources:
`;

function read(text, others = {}) {
  return readUnit(readCloudFormation, 't.yaml', { 't.yaml': text, ...others });
}

function withValue(value) {
  return read(`${HEAD}  It:\n    Type: AWS::X::Y\n    Properties:\n      V: ${value}\n`);
}

describe('a CloudFormation template', () => {
  it.each([
    ['!Ref Ports', ['22', '80']],
    ['[!Ref Unset, !Ref Hidden, !Ref Stored, !Ref "AWS::Region", !ImportValue x]', ['?', '?', '?', '?', '?']],
    ['[!Ref Logs, !GetAtt Logs.Arn, { "Fn::GetAtt": [Logs, Arn] }]', ['?<Logs>', '?<Logs>', '?<Logs>']],
    ['!Sub "arn:${AWS::Partition}:${Stage}:${!Kept}"', 'arn:aws:prod:${Kept}'],
    ['!Sub ["${Logs.Arn}/${Rest}", { Rest: "*" }]', '?_/*<Logs>'],
    ['!Sub \'{"Action": "*", "Resource": "${Logs.Arn}"}\'', { Action: '*', Resource: '?<Logs>' }],
    ['!Join ["-", [a, !Ref "AWS::NoValue", !Select [1, !Split [",", "x,y"]]]]', 'a-y'],
    ['!FindInMap [Sizes, !Ref Stage, Disk]', 100],
    ['[!FindInMap [Sizes, !Ref Unset, Open], !FindInMap [Sizes, !Ref Unset, Disk]]', [true, '?']],
    ['!FindInMap [Sizes, other, Disk, { DefaultValue: 1 }]', 1],
    [
      '[!If [IsTest, a, b], !If [Maybe, a, b], !If [Maybe, a, a], !If [Circular, a, b]]',
      ['b', '?', 'a', '?'],
    ],
    ['!If [IsProd, !Ref "AWS::NoValue", a]', undefined],
    ['!Cidr [10.0.0.0/16, 2, 8]', ['10.0.0.0/24', '10.0.1.0/24']],
    ['"{{resolve:secretsmanager:db}}"', '?'],
    ['{ Condition: { Bool: true } }', { Condition: { Bool: true } }],
    ['{ A: 1, "Fn::Transform": { Name: "AWS::Include" } }', { A: 1, '...': true }],
  ])('works out %s', async (value, expected) => {
    expect((await withValue(value)).bodies.It.V).toEqual(expected);
  });

  it("places a parameter's value at its default", async () => {
    expect((await withValue('!Ref Stage')).placeOf('It', 'V')).toBe('t.yaml:4');
  });

  it('drops a resource only when its condition is certainly false', async () => {
    const names = ['IsProd', 'IsTest', 'Maybe', 'InChina'];
    const resources = names.map((name) => `  ${name}: { Type: AWS::X::Y, Condition: ${name} }\n`);
    expect(Object.keys((await read(HEAD + resources.join(''))).bodies)).toEqual([
      'IsProd',
      'Maybe',
      'InChina',
    ]);
  });

  it('unrolls Fn::ForEach', async () => {
    const { bodies } = await read(`${HEAD}  Fn::ForEach::Rules:
    - Port
    - !Ref Ports
    - Rule\${Port}: { Type: AWS::X::Y, Properties: { From: !Ref Port, Name: !Sub 'p\${Port}' } }`);
    expect(bodies).toEqual({ Rule22: { From: '22', Name: 'p22' }, Rule80: { From: '80', Name: 'p80' } });
  });

  it("applies SAM's globals", async () => {
    const { bodies } = await read(`Globals: { Function: { Tracing: Active, Timeout: 1 } }
Resources: { F: { Type: AWS::Serverless::Function, Properties: { Timeout: 2 } } }`);
    expect(bodies).toEqual({ F: { Tracing: 'Active', Timeout: 2 } });
  });

  it('has a gap for a nested stack only if the repository lacks its template', async () => {
    const text =
      'Resources:\n  S:\n    Type: AWS::CloudFormation::Stack\n    Properties:\n      TemplateURL: !Sub ${Base}/vpc.yaml';
    expect((await read(text)).gaps).toMatchObject([{ code: 'iac_remote_module' }]);
    expect((await read(text, { 'parts/vpc.yaml': '' })).gaps).toEqual([]);
  });

  it('is found in JSON and .template files, while other files stay silent even when broken', async () => {
    const json = JSON.stringify({ Resources: { Disk: { Type: 'AWS::EC2::Volume' } } });
    const { findings, gaps } = await scanInfrastructure({
      'a.json': json,
      'b.template': json,
      'broken.yaml': 'Resources:\n  A:\n    Type: AWS::S3::Bucket\n   B: [\n',
      'notes.yaml': 'example:\n  Resources:\n    Type: AWS::S3::Bucket\n   {{ broken',
    });
    expect([...new Set(findings.map(({ location }) => location.path))]).toEqual(['a.json', 'b.template']);
    expect(gaps).toMatchObject([{ path: 'broken.yaml', reason: expect.stringContaining('line 4') }]);
  });
});
