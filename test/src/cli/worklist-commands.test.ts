import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { claim, sighting, startClockedFarm } from '../../support/clocked-farm.js';
import { cli, launch } from '../../support/farm.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

let farm;
beforeAll(async () => {
  farm = await startClockedFarm();
  await claim(farm.platform, farm.owner.oid, [sighting('first'), sighting('second', { severity: 'LOW' })]);
});

const run = (args, options) => cli([...args, '--data-dir', farm.dataDir], {}, options);
async function output(...args) {
  const { status, stdout, stderr } = await run(args);
  expect(status, stderr).toBe(0);
  return stdout;
}
const refusal = (cause) => ({ status: 2, stderr: expect.stringContaining(cause) });
const newFile = () => path.join(scratchFolder(), 'key.json');

test('a key is made into a private file, used, listed and revoked', async () => {
  const file = newFile();
  expect(await output('key', 'create', 'reader', '--perms', 'cloudsec.get', '--save', file)).not.toContain(
    'sfk_',
  );
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(await run(['key', 'create', 'again', '--perms', '*', '--save', file])).toMatchObject(
    refusal('no key was made'),
  );
  expect(await output('findings', '--key-file', file)).toContain('2 findings');
  expect(await run(['key', 'list', '--key-file', file])).toMatchObject(refusal('apikey.ctrl'));
  expect(await output('key', 'list')).toMatch(/ reader .* cloudsec\.get\n/);
  await output('key', 'revoke', 'reader');
  expect(await run(['findings', '--key-file', file])).toMatchObject(refusal('no such key'));

  expect(JSON.parse(await output('key', 'create', 'ci', '--ingestion'))).toMatchObject({
    oid: farm.owner.oid,
  });
  expect(await output('key', 'revoke', 'ci', '--ingestion')).toBe('Revoked ci.\n');
});

test('a user joins by the printed command, joins a second organization, and keeps keys of their own', async () => {
  const [user, second] = [newFile(), newFile()];
  const joinWith = async (...args) =>
    /scanfarm (user join .*) --save/
      .exec(await output('user', 'invite', 'ana@example.com', '--perms', '*', ...args))[1]
      .split(' ');
  expect((await cli([...(await joinWith()), '--save', user])).status).toBe(0);
  await output('org', 'create', 'Second', '--save', second);
  const [oid] = /\S+(?=\n)/.exec(
    await output(...(await joinWith('--key-file', second)).slice(0, 3), '--key-file', user),
  );
  expect(await output('org', 'list', '--key-file', user)).toMatch(/Second[^]*default|default[^]*Second/);
  expect(await output('user', 'list', '--key-file', user, '--oid', oid)).toMatch(
    /ana@example.com +member +\*/,
  );

  await output('key', 'create', 'laptop', '--user', '--key-file', user);
  await output('key', 'revoke', 'laptop', '--user', '--key-file', user);
  await output('user', 'remove', 'ana@example.com');
  expect(await run(['findings', '--key-file', user])).toMatchObject(refusal('cloudsec.get'));
});

test('a policy is saved from YAML as people save it, and a wrong file is refused without being quoted', async () => {
  const yaml = '\ufeffpolicy_type: sla\r\nsla:\r\n  default_due_days: { high: 7 }\r\n';
  const folder = writeFiles({
    'sla.yml': Buffer.from(yaml, 'utf16le'),
    'broken.yml': 'secret: dummy-value\n  oops: [',
  });
  await output('hive', 'set', 'cloudsec_policy', 'our sla', path.join(folder, 'sla.yml'));
  expect(JSON.parse(await output('hive', 'get', 'cloudsec_policy', 'our sla')).sla).toEqual({
    default_due_days: { HIGH: 7 },
  });
  expect(await output('hive', 'list', 'cloudsec_policy')).toMatch(/our sla +yes/);
  const broken = await run(['hive', 'set', 'secret', 'token', path.join(folder, 'broken.yml')]);
  expect([broken, broken.stderr.includes('dummy-value')]).toMatchObject([refusal('at line 2'), false]);
  expect(
    await run(['hive', 'set', 'output', 'hook', '-', '--check'], {
      input: '{"url": "https://hooks.invalid"}',
    }),
  ).toMatchObject(refusal('data.secret'));
});

test('findings are listed with ids, triaged, exported and followed as events', async () => {
  await farm.owner.idle();
  const [id] = /fnd_\w+/.exec(await output('findings', '--format', 'list', '--sla', 'on_track'));
  const follower = launch([
    'events',
    '--follow',
    '--type',
    'cloud_finding.resolved',
    '--data-dir',
    farm.dataDir,
  ]);
  await output(
    'triage',
    id,
    '--as',
    'accepted',
    '--reason',
    'later',
    '--until',
    '2999-01-31',
    '--owner',
    'ana',
  );
  expect(JSON.parse((await follower.says(/.*\n/))[0])).toMatchObject({
    finding_id: id,
    resolution_expires_at: '2999-01-31T23:59:59.000Z',
  });
  expect(await output('findings')).toMatch(/Not listed: 1 resolved finding.*\n1 finding \(1 low\)/);
  expect(parse(await output('findings', '-f', 'csv', '--owner', 'ana'), { columns: true })).toMatchObject([
    { finding_id: id, resolution_reason: 'later' },
  ]);
  expect(JSON.parse(await output('vex')).bomFormat).toBe('CycloneDX');

  expect(await run(['triage', id, 'fnd_none', '--as', 'open'])).toMatchObject({
    ...refusal('fnd_none'),
    stdout: 'Updated 1 finding.\n',
  });
  expect(await run(['triage', id, '--as', 'accepted', '--until', '01/02/2027'])).toMatchObject(
    refusal('--until must be'),
  );
  expect((await output('events', '--after', '2')).match(/cloud_finding\.\w+/g)).toEqual([
    'cloud_finding.resolved',
    'cloud_finding.assigned',
    'cloud_finding.reopened',
  ]);
});
