import { describe, expect, it } from 'vitest';
import { scanInfrastructure } from '../../support/checks.js';

const RULE = 'aws-ebs-volume-unencrypted';

async function volumeFindings(files) {
  const { findings } = await scanInfrastructure(files);
  return findings.filter(({ ruleId }) => ruleId === RULE);
}

const places = (findings) => findings.map(({ location }) => `${location.path}:${location.line}`);
const names = (findings) => findings.map(({ identity }) => identity.keys[0]).sort();
const volume = (name, body = '') => `resource "aws_ebs_volume" "${name}" {\n  size = 8\n  ${body}\n}\n`;
const call = (name, body = '') => `module "${name}" {\n  source = "../disk"\n  ${body}\n}\n`;
const DISK_MODULE = `${volume('this', 'encrypted = var.encrypted')}variable "encrypted" {\n  default = false\n}\n`;

describe('an infrastructure finding', () => {
  it('stands at the value to edit, or at the head when nothing is set', async () => {
    const findings = await volumeFindings({ 'main.tf': volume('a', 'encrypted = false') + volume('b') });
    expect(places(findings)).toEqual(['main.tf:3', 'main.tf:5']);
    expect(findings[0]).toMatchObject({
      engine: 'iac',
      findingClass: 'misconfig',
      cwe: ['CWE-311'],
      identity: { anchor: 'main.tf', keys: [`${RULE} aws_ebs_volume.a`] },
      alsoAt: [{ path: 'main.tf', line: 1 }],
      evidence: { resources: ['aws_ebs_volume.a'], field: 'encrypted', state: 'set to false' },
    });
    expect(findings[1].evidence.state).toBe('left to its default');
  });

  it('is not raised by an unknown value', async () => {
    expect(
      await volumeFindings({ 'main.tf': `variable "on" {}\n${volume('a', 'encrypted = var.on')}` }),
    ).toEqual([]);
  });

  it('covers every instance, and keeps its name when they change', async () => {
    const scan = (keys) =>
      volumeFindings({ 'main.tf': volume('a', `for_each = toset(${JSON.stringify(keys)})`) });
    const [before, after] = [await scan(['x', 'y']), await scan(['a', 'y'])];
    expect(before.map(({ evidence }) => evidence.resources)).toEqual([
      ['aws_ebs_volume.a["x"]', 'aws_ebs_volume.a["y"]'],
    ]);
    expect(names(after)).toEqual(names(before));
  });

  it('covers every call of a module from every root, and points at each call', async () => {
    const findings = await volumeFindings({
      'disk/main.tf': DISK_MODULE,
      'live/main.tf': call('logs') + call('data'),
      'trial/main.tf': call('scratch'),
    });
    expect(places(findings)).toEqual(['disk/main.tf:6']);
    expect(findings[0].evidence.resources).toHaveLength(3);
    expect(findings[0].alsoAt).toContainEqual({ path: 'trial/main.tf', line: 1 });
  });

  it('has a key of its own for each call that passes a bad value', async () => {
    const files = {
      'disk/main.tf': DISK_MODULE,
      'live/main.tf': call('a', 'encrypted = false') + call('b', 'encrypted = false'),
    };
    const findings = await volumeFindings(files);
    expect(places(findings)).toEqual(['live/main.tf:3', 'live/main.tf:7']);
    expect(new Set(findings.flatMap(({ identity }) => identity.keys)).size).toBe(2);
  });

  it("is not raised by a module's default that its only caller overrides", async () => {
    expect(
      await volumeFindings({ 'disk/main.tf': DISK_MODULE, 'live/main.tf': call('a', 'encrypted = true') }),
    ).toEqual([]);
  });

  it('is still raised in modules that only call each other', async () => {
    const calling = (other) => `module "other" {\n  source = "../${other}"\n}\n${volume('own')}`;
    expect(await volumeFindings({ 'a/main.tf': calling('b'), 'b/main.tf': calling('a') })).toHaveLength(2);
  });

  it('keeps its name when blocks move and the file is renamed', async () => {
    const before = await volumeFindings({ 'main.tf': volume('a') + volume('b') });
    const after = await volumeFindings({ 'disks.tf': `\n\n${volume('b')}\n${volume('a')}` });
    expect(names(after)).toEqual(names(before));
  });

  it('keeps its name when a template is put on one line', async () => {
    const disk = { Type: 'AWS::EC2::Volume', Properties: { Encrypted: false } };
    const template = { Resources: { First: disk, Second: disk } };
    const spread = await volumeFindings({ 'stack.json': JSON.stringify(template, null, 2) });
    expect(names(spread)).toEqual([`${RULE} First`, `${RULE} Second`]);
    expect(names(await volumeFindings({ 'stack.json': JSON.stringify(template) }))).toEqual(names(spread));
  });

  it('never quotes a credential', async () => {
    const { findings } = await scanInfrastructure({
      'main.tf': `
        resource "aws_db_instance" "main" { password = "tangerine-41" }
        resource "aws_instance" "web" { user_data = "DB_PASSWORD=tangerine-41" }
        resource "aws_lambda_function" "job" {
          environment { variables = { API_TOKEN = "tangerine-41" } }
        }`,
    });
    expect(findings.filter(({ cwe }) => cwe.includes('CWE-798'))).toHaveLength(3);
    expect(JSON.stringify(findings)).not.toContain('tangerine');
  });
});
