import { describe, expect, it } from 'vitest';
import { scanInfrastructure } from '../../support/checks.js';

async function scan(text, path = 'main.tf') {
  const { findings, gaps } = await scanInfrastructure({ [path]: text });
  expect(gaps).toEqual([]);
  return findings;
}

/** The rules above INFO that fail, without their `aws-`. */
async function failing(text, path) {
  const findings = (await scan(text, path)).filter(({ severity }) => severity !== 'INFO');
  return findings.map(({ ruleId }) => ruleId.slice(4)).sort();
}

const resource = (type, name, ...lines) => `resource "aws_${type}" "${name}" {\n${lines.join('\n')}\n}\n`;
const policy = (...statements) =>
  `policy = jsonencode(${JSON.stringify({ Statement: statements }, null, 1)})`;
const allow = (Action, rest = {}) => ({ Effect: 'Allow', Action, Resource: '*', ...rest });
const deny = (Action, rest = {}) => ({ ...allow(Action, rest), Effect: 'Deny' });

describe('a bucket', () => {
  const BUCKET = resource('s3_bucket', 'files', 'bucket = "acme-files"');
  const OWN = 'bucket = aws_s3_bucket.files.id';
  const PUBLIC_READ = allow('s3:GetObject', { Principal: '*' });
  const bucketPolicy = (...statements) => resource('s3_bucket_policy', 'files', OWN, policy(...statements));
  const accessBlock = (target, ...lines) =>
    resource('s3_bucket_public_access_block', 'files', target, ...lines);
  const isUndeclared = ({ ruleId }) => ruleId === 'aws-s3-public-access-block-missing';

  it('with all four blocks off is one finding', async () => {
    expect(await failing(BUCKET + accessBlock(OWN))).toEqual(['s3-public-access-block-off']);
  });

  it('that is public is one finding, whatever made that possible', async () => {
    expect(await failing(BUCKET + accessBlock(OWN) + bucketPolicy(PUBLIC_READ))).toEqual([
      's3-public-policy',
    ]);
  });

  it('is not public behind a block that restricts it', async () => {
    const block = accessBlock(OWN, 'restrict_public_buckets = true');
    expect(await failing(BUCKET + block + bucketPolicy(PUBLIC_READ))).toEqual(['s3-public-access-block-off']);
  });

  it('is not public when outsiders are denied, but is when only plain HTTP is', async () => {
    const denying = (Condition) =>
      BUCKET + bucketPolicy(PUBLIC_READ, deny('s3:*', { Principal: '*', Condition }));
    expect(await failing(denying({ NotIpAddress: { 'aws:SourceIp': '203.0.113.0/24' } }))).toEqual([]);
    expect(await failing(denying({ Bool: { 'aws:SecureTransport': false } }))).toEqual(['s3-public-policy']);
  });

  it('takes a companion that gives its name, and not one that gives another', async () => {
    expect((await scan(BUCKET + accessBlock('bucket = "acme-files"'))).some(isUndeclared)).toBe(false);
    expect((await scan(BUCKET + accessBlock('bucket = "acme-other"'))).some(isUndeclared)).toBe(true);
  });

  it('does not fail for lack of a companion whose target is unknown', async () => {
    const text = `variable "target" {}\n${BUCKET}${accessBlock('bucket = var.target')}`;
    expect((await scan(text)).some(isUndeclared)).toBe(false);
  });

  it('that is declared elsewhere is judged only on what is declared here', async () => {
    const findings = await scan(
      resource('s3_bucket_policy', 'files', 'bucket = "other"', policy(PUBLIC_READ)),
    );
    expect(findings.map(({ ruleId }) => ruleId)).toEqual(['aws-s3-public-policy']);
  });

  it("can be ignored at its companion's head", async () => {
    const findings = await scan(BUCKET + accessBlock(OWN, 'block_public_acls = false'));
    const { location, alsoAt } = findings.find(({ severity }) => severity === 'MEDIUM');
    expect([location.line, ...alsoAt.map(({ line }) => line)]).toEqual([6, 1, 4]);
  });
});

describe('a security group', () => {
  const rule = (name, from, to, ...lines) =>
    resource(
      'security_group_rule',
      name,
      'security_group_id = aws_security_group.web.id',
      'type = "ingress"',
      'protocol = "tcp"',
      `from_port = ${from}`,
      `to_port = ${to}`,
      ...lines,
    );
  const GROUP = resource('security_group', 'web');
  const WORLD = 'cidr_blocks = ["0.0.0.0/0"]';

  it('rule is one finding, however many ports and address families it opens', async () => {
    const text = GROUP + rule('wide', 20, 6000, WORLD, 'ipv6_cidr_blocks = ["::/0"]');
    expect(await failing(text)).toEqual(['security-group-open-administration']);
  });

  it('has a finding for each open rule, named for its ports', async () => {
    const findings = await scan(GROUP + rule('ssh', 22, 22, WORLD) + rule('rdp', 3389, 3389, WORLD));
    expect(findings.map(({ evidence }) => [evidence.resources, evidence.element])).toEqual([
      [['aws_security_group.web'], 'tcp/22'],
      [['aws_security_group.web'], 'tcp/3389'],
    ]);
  });

  it('is open to half of the internet too', async () => {
    expect(await failing(GROUP + rule('ssh', 22, 22, 'cidr_blocks = ["128.0.0.0/1"]'))).toHaveLength(1);
  });

  it('does not fail on an unknown port or range', async () => {
    const rules = rule('a', 'var.x', 'var.x', WORLD) + rule('b', 22, 22, 'cidr_blocks = var.x');
    expect(await failing(`variable "x" {}\n${GROUP}${rules}`)).toEqual([]);
  });
});

describe('an IAM policy', () => {
  const managed = (...statements) => resource('iam_policy', 'work', policy(...statements));
  const document = (name, ...lines) => `data "aws_iam_policy_document" "${name}" {\n${lines.join('\n')}\n}\n`;
  const statement = (action) => `statement {\nsid = "Work"\nactions = ["${action}"]\nresources = ["*"]\n}`;
  const using = (name) =>
    resource('iam_policy', 'work', `policy = data.aws_iam_policy_document.${name}.json`);

  it.each([
    ['jsonencode', managed(allow('*')), 'main.tf'],
    [
      'a heredoc',
      resource('iam_policy', 'work', `policy = <<EOF\n${JSON.stringify({ Statement: allow('*') })}\nEOF`),
      'main.tf',
    ],
    ['a document block', document('a', statement('*')) + using('a'), 'main.tf'],
    [
      'an included block',
      document('a', statement('*')) +
        document('b', 'source_policy_documents = [data.aws_iam_policy_document.a.json]') +
        using('b'),
      'main.tf',
    ],
    [
      'CloudFormation',
      JSON.stringify({
        Resources: {
          Work: {
            Type: 'AWS::IAM::Role',
            Properties: { Policies: [{ PolicyDocument: { Statement: [allow('*')] } }] },
          },
        },
      }),
      'stack.json',
    ],
  ])('that allows everything in %s is one finding', async (_form, text, path) => {
    expect(await failing(text, path)).toEqual(['iam-full-access']);
  });

  it('loses a statement that a later document overrides', async () => {
    const override = 'override_policy_documents = [data.aws_iam_policy_document.narrow.json]';
    const text =
      document('narrow', statement('ec2:Describe*')) + document('a', statement('*'), override) + using('a');
    expect(await failing(text)).toEqual([]);
  });

  it('is reported for the worst thing in each statement', async () => {
    const text = managed(allow(['s3:*', 'iam:PutRolePolicy', 'kms:Decrypt']), allow('kms:Decrypt'));
    expect(await failing(text)).toEqual(['iam-decrypt-any-key', 'iam-privilege-escalation']);
  });

  it('does not grant what it also denies', async () => {
    expect(await failing(managed(allow('iam:Attach*'), deny('iam:*Policy')))).toEqual([]);
  });

  it('grants nothing as a permissions boundary', async () => {
    const role = resource('iam_role', 'app', 'permissions_boundary = aws_iam_policy.work.arn');
    expect(await failing(managed(allow('*')) + role)).toEqual([]);
    expect(await failing(resource('iam_policy', 'team_boundary', policy(allow('*'))))).toEqual([]);
  });

  it('is read where an account id is unknown', async () => {
    const anyRole = allow('iam:PassRole', { Resource: 'arn:aws:iam::${var.account}:role/*' });
    expect(await failing(`variable "account" {}\n${managed(anyRole)}`)).toEqual(['iam-pass-any-role']);
  });

  it('keeps the names of its findings when statements change places', async () => {
    const [first, second] = [allow('dynamodb:*'), allow('sqs:*')];
    const keysOf = async (text) => (await scan(text)).map(({ identity }) => identity.keys[0]);
    expect(await keysOf(managed(second, first))).toEqual((await keysOf(managed(first, second))).reverse());
  });

  it('that doubles through its includes is a gap', async () => {
    const twice = (name) =>
      `source_policy_documents = [${`data.aws_iam_policy_document.${name}.json,`.repeat(2)}]`;
    const chain = Array.from({ length: 30 }, (_, index) => document(`d${index + 1}`, twice(`d${index}`)));
    const { gaps } = await scanInfrastructure({
      'main.tf': document('d0', statement('*')) + chain.join('') + using('d30'),
    });
    expect(gaps).toMatchObject([{ path: 'main.tf', code: 'iac_evaluation_limit' }]);
  });

  it('is unknown when it is not JSON', async () => {
    expect(await failing(resource('iam_policy', 'work', 'policy = "{ Action: *"'))).toEqual([]);
  });
});

describe('a default', () => {
  it('gives way to a setting of the whole account', async () => {
    const settings =
      resource('ebs_encryption_by_default', 'all') +
      resource('ec2_instance_metadata_defaults', 'all', 'http_tokens = "required"');
    expect(await failing(resource('instance', 'web'))).toEqual(['ec2-disk-unencrypted', 'ec2-imdsv1']);
    expect(await failing(resource('instance', 'web') + settings)).toEqual([]);
  });

  it('of the metadata service follows the image', async () => {
    const running = (name) =>
      `data "aws_ami" "base" {\nfilter {\nname = "name"\nvalues = ["${name}"]\n}\n}\n` +
      resource('launch_template', 'web', 'image_id = data.aws_ami.base.id');
    expect(await failing(running('al2023-ami-*'))).toEqual([]);
    expect(await failing(running('amzn2-ami-*'))).toEqual(['ec2-imdsv1']);
  });

  it("is not assumed of a cluster's member", async () => {
    const text =
      'Resources:\n  Reader: { Type: AWS::RDS::DBInstance, Properties: { DBClusterIdentifier: main } }\n';
    expect(await scan(text, 'stack.yaml')).toEqual([]);
  });
});
