import { describe, expect, test, beforeAll } from 'vitest';
import { advisory, advisoryFolder, npmLock } from '../../support/advisories.js';
import { cli, launch, startFarm } from '../../support/farm.js';
import { startGitHost } from '../../support/git-host.js';
import { git, scratchFolder } from '../../support/scratch.js';

describe('commands that go through the API', () => {
  let farm, host;
  beforeAll(async () => {
    host = await startGitHost({ token: 'dummy-token' });
    git(host.commit('acme/shop', { 'package-lock.json': npmLock({ lib: '1.0.0' }) }), 'tag', 'v1');
    farm = await startFarm({
      SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib', '2.0.0')]),
      SCANFARM_ALLOW_HOSTS: '127.0.0.1',
    });
  });
  const run = (args, options) => cli([...args, '--data-dir', farm.dataDir], {}, options);

  test('add a private repository, list its findings, and rescan it after a fix', async () => {
    const added = await run(['repo', 'add', host.url('acme/shop'), '--credentials-file', '-', '--wait'], {
      input: 'dummy-token\n',
    });
    expect(added).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^acme\/shop at \w{12}: scanned, 1 open finding \(1 new/),
    });
    expect((await run(['findings'])).stdout).toMatch(/^Upgrade\n.*\n +HIGH +lib +1\.0\.0 +2\.0\.0/);
    expect(JSON.parse((await run(['findings', '--severity', 'low', '-f', 'json'])).stdout).findings).toEqual(
      [],
    );

    host.commit('acme/shop', { 'package-lock.json': npmLock({ lib: '2.0.0' }) });
    expect((await run(['rescan', 'acme/shop', '--wait'])).stdout).toContain(
      '0 open findings (0 new, 1 closed)',
    );
    expect((await run(['rescan', 'shop', '--ref', 'v1', '--wait'])).stdout).toContain(
      '1 finding (1 high) in v1',
    );
    expect((await run(['repo', 'add', host.url('acme/shop'), '--wait'])).stdout).toContain(': scanned');
    expect((await run(['findings', '--status', 'closed'])).stdout).toMatch(/closed +HIGH +acme\/shop/);
  });

  test('a scan that fails ends the wait with its cause, and the repository does not look clean', async () => {
    const added = await run(['repo', 'add', 'acme/locked', host.url('acme/shop'), '--wait']);
    expect(added).toMatchObject({ status: 2, stderr: expect.stringContaining('refused the credentials') });
    expect((await run(['findings', '--repo', 'acme/locked'])).stdout).toMatch(
      /Not checked\n.*the latest scan failed/,
    );
    expect((await run(['repo', 'list'])).stdout).toMatch(/acme\/locked +unknown +0 .*fetch_failed/);
  });

  test('say what is wrong when the repository or the farm is not there', async () => {
    expect(await run(['findings', '--repo', 'acme/typo'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no repository acme/typo'),
    });
    expect((await cli(['findings'])).stderr).toContain('run `scanfarm serve`');
    await farm.server.end('SIGTERM');
    expect((await run(['findings'])).stderr).toContain(`no farm answers at ${farm.url}`);
  });
});

test.each([
  [['worker'], {}, 'needs DATABASE_URL'],
  [['serve'], { REDIS_URL: 'redis://127.0.0.1:1' }, 'REDIS_URL needs DATABASE_URL'],
  [['api'], { DATABASE_URL: 'postgres://test:hunter2@127.0.0.1:1/farm' }, 'the database cannot be reached'],
  [['serve', '--port', 'eighty'], {}, 'SCANFARM_PORT: must be a number'],
  [['serve'], { SCANFARM_MASTER_KEY: 'hunter2' }, 'must be 32 characters or more'],
])('%j with %j refuses to start, and says why', async (args, env, cause) => {
  const { status, stderr } = await cli(args, env);
  expect([status, stderr, stderr.includes('hunter2')]).toEqual([2, expect.stringContaining(cause), false]);
});

test('the demo scans its sample through the queue with no network, and keeps serving', async () => {
  const demo = launch(['demo', '--port', '0'], { SCANFARM_OFFLINE: '0' }, { cwd: scratchFolder() });
  const [, url] = await demo.says(/running at (\S+)/);
  expect(demo.stdout).toMatch(/CRITICAL +@scanfarm-sample\/templates +1\.4\.2 +1\.4\.7 +SAMPLE-0001/);
  expect(demo.stdout).toContain('the mirror has no npm advisories');
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect(await demo.end('SIGINT')).toBe(0);
});
