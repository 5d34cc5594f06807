import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PackageURL } from 'packageurl-js';
import { describe, expect, test } from 'vitest';
import { advisory, advisoryFolder, npmLock, startFeedHost } from '../../support/advisories.js';
import { cli, idsOf, PROJECT, rulesOf } from '../../support/farm.js';
import { startGitHost } from '../../support/git-host.js';
import { sbomErrors } from '../../support/sbom.js';
import { commit, contentsUnder, git, scratchFolder, writeFiles } from '../../support/scratch.js';

const cache = scratchFolder();
const ADVISORIES = advisoryFolder([
  advisory('TEST-1', 'lib', '1.2.0', { severity: 'LOW' }),
  advisory('TEST-2', 'lib', '1.10.0'),
  advisory('TEST-3', 'dead', undefined, {
    severity: 'MODERATE',
    summary: 'Uses [links](1) and {0}\u001b[2J',
  }),
]);
const VULNERABLE = {
  'package-lock.json': npmLock({ lib: '1.0.0', dead: '1.0.0', '@scope/fine': '1.0.0+build' }),
};
const CLEAN = { 'package-lock.json': npmLock({ lib: '2.0.0' }) };
const BROKEN = { 'api/package-lock.json': '{\n"packages": {' };

const scan = (target, flags = [], env) =>
  cli(['scan', target, '--advisories', ADVISORIES, '--cache-dir', cache, ...flags], env);
const report = async (target, flags = [], env) =>
  JSON.parse((await scan(target, ['--format', 'json', ...flags], env)).stdout);

describe('reports', () => {
  test('the table leads with the one upgrade that fixes all of a package, and ends with what was not checked', async () => {
    const { status, stdout, stderr } = await scan(
      writeFiles({ ...VULNERABLE, ...BROKEN, '.nvmrc': '12', 'a\u001b[2J/yarn.lock': '{' }),
    );
    const lines = stdout.split('\n');
    expect(lines[0]).toBe('Upgrade');
    expect(lines[2]).toMatch(/^ {2}HIGH +lib +1\.0\.0 +1\.10\.0 +TEST-2 \+1 +package-lock\.json:11$/);
    expect(lines.filter((line) => /^[A-Z]/.test(line))).toEqual([
      'Upgrade',
      'No fix yet',
      'End of life',
      'Not checked',
    ]);
    expect(stdout).toContain('api/package-lock.json: the JSON ends early at line 2');
    expect([status, stdout.includes('\u001b'), stderr]).toEqual([
      0,
      false,
      'warning: the scan is partial: unreadable_file\n',
    ]);
  });

  test('JSON lists packages, gaps and findings whose ids do not depend on where the folder is', async () => {
    const {
      scan_status: status,
      packages,
      findings,
      gaps,
    } = await report(writeFiles({ ...VULNERABLE, ...BROKEN }));
    expect([status, gaps]).toMatchObject([
      'partial',
      [{ engine: 'dependencies', path: 'api/package-lock.json' }],
    ]);
    expect(packages[2]).toEqual({
      purl: 'pkg:npm/lib@1.0.0',
      path: 'package-lock.json',
      line: 11,
      direct: true,
      dev: false,
      chain: ['lib@1.0.0'],
    });
    expect(PackageURL.fromString(packages[0].purl)).toMatchObject({
      namespace: '@scope',
      name: 'fine',
      version: '1.0.0+build',
    });
    expect(idsOf((await report(writeFiles(VULNERABLE))).findings)).toEqual(idsOf(findings));
    expect(findings.map(({ severity }) => severity)).toEqual(['HIGH', 'MEDIUM', 'LOW']);
  });

  test('SARIF has a rule for each result, text that stays text, and the gaps', async () => {
    const output = path.join(scratchFolder(), 'new/scan.sarif');
    const target = writeFiles({ 'my app/package-lock.json': VULNERABLE['package-lock.json'], ...BROKEN });
    expect((await scan(target, ['--format', 'sarif', '--output', output])).stdout).toBe('');
    const { version, runs } = JSON.parse(fs.readFileSync(output, 'utf8'));
    const [{ tool, results, invocations }] = runs;
    expect([version, results.map(({ level }) => level)]).toEqual(['2.1.0', ['error', 'warning', 'note']]);
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(
      results.map(({ ruleId }) => ruleId),
    );
    expect(results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'my%20app/package-lock.json' },
      region: { startLine: 11 },
    });
    expect(results[1].message.text).toContain('\\[links\\](1) and {{0}}');
    expect(invocations[0].toolExecutionNotifications).toMatchObject([
      { descriptor: { id: 'unreadable_file' } },
    ]);
  });

  test('CycloneDX is valid', async () => {
    const { stdout } = await scan(writeFiles(VULNERABLE), ['--format', 'CycloneDX']);
    expect([await sbomErrors(stdout), JSON.parse(stdout).components.length]).toEqual([null, 3]);
  });
});

test.each([
  [0, 'findings, with no threshold', VULNERABLE, []],
  [0, 'findings below the threshold', VULNERABLE, ['--fail-on', 'critical']],
  [1, 'a finding at the threshold, partial or not', { ...VULNERABLE, ...BROKEN }, ['--fail-on', 'HIGH']],
  [3, 'a partial scan below the threshold', { ...CLEAN, ...BROKEN }, ['--fail-on', 'low']],
  [3, 'an ecosystem with no advisories', { 'requirements.txt': 'lib==1.0\n' }, ['--fail-on', 'low']],
  [3, 'a format with no reader', { 'mix.lock': '%{}' }, ['--fail-on', 'low']],
  [3, 'static analysis with no rules', CLEAN, ['--fail-on', 'low', '--no-default-rules']],
  [0, 'a broken file of an engine that is off', BROKEN, ['--fail-on', 'low', '--engines', 'eol']],
  [2, 'an unknown flag', CLEAN, ['--colour']],
  [2, 'an unknown severity', CLEAN, ['--fail-on', 'dire']],
  [2, 'a ref without git', CLEAN, ['--ref', 'main']],
  [2, 'advisories that are not there', CLEAN, ['--advisories', 'absent']],
])('exits %i on %s', async (status, _name, files, flags) => {
  expect((await scan(writeFiles(files), flags)).status).toBe(status);
});

describe('targets', () => {
  test('a folder is scanned as it stands, and --ref reads a commit of it', async () => {
    const folder = commit(VULNERABLE);
    git(folder, 'tag', 'v1');
    writeFiles(CLEAN, folder);
    expect([
      (await report(folder)).findings.length,
      (await report(folder, ['--ref', 'v1'])).findings.length,
    ]).toEqual([0, 3]);
  });

  test('a bare repository is scanned at its head', async () => {
    const bare = scratchFolder();
    git(bare, 'clone', '-q', '--bare', commit(VULNERABLE), '.');
    expect((await report(bare)).findings).toHaveLength(3);
  });

  test('a URL is fetched with the token that it holds, which is neither printed nor kept', async () => {
    const host = await startGitHost({ token: 'dummy-cli-token' });
    host.commit('shop', VULNERABLE);
    const url = (name) => host.url(name).replace('//', '//me:dummy-cli-token@');
    const [found, missing] = [await scan(url('shop')), await scan(url('absent'))];
    expect([found.stdout, missing.status, missing.stderr]).toEqual([
      expect.stringContaining('3 findings'),
      2,
      expect.stringContaining('no repository'),
    ]);
    expect(
      [JSON.stringify([found, missing]), ...contentsUnder(cache)].some((text) =>
        text.includes('dummy-cli-token'),
      ),
    ).toBe(false);
  });

  test('links are not followed, pipes are not waited on, and huge files are not read', async () => {
    const [folder, outside] = [
      writeFiles({ 'a/.keep': '', 'b/.keep': '', 'c/package-lock.json': '' }),
      writeFiles(VULNERABLE),
    ];
    fs.symlinkSync(outside, path.join(folder, 'linked'));
    fs.symlinkSync(path.join(outside, 'package-lock.json'), path.join(folder, 'a/package-lock.json'));
    execFileSync('mkfifo', [path.join(folder, 'b/package-lock.json')]);
    fs.truncateSync(path.join(folder, 'c/package-lock.json'), 65 * 2 ** 20);
    expect(await report(folder)).toMatchObject({
      packages: [],
      scan_limits: ['file_too_large', 'symbolic_link', 'unreadable_file'],
    });
  });
});

describe('the cache', () => {
  test('answers a second scan, unless --no-cache is given or it is damaged', async () => {
    const [folder, own] = [
      writeFiles(VULNERABLE),
      ['--cache-dir', scratchFolder(), '--engines', 'dependencies'],
    ];
    const analyzed = async (...flags) => (await report(folder, [...own, ...flags])).stats.analyzed;
    expect([await analyzed(), await analyzed(), await analyzed('--no-cache')]).toEqual([1, 0, 1]);
    for (const entry of fs
      .readdirSync(own[1], { recursive: true, withFileTypes: true })
      .filter((each) => each.name.length === 32 || each.name.endsWith('.index'))) {
      fs.truncateSync(path.join(entry.parentPath, entry.name), 10);
    }
    expect(await report(folder, own)).toMatchObject({
      scan_status: 'scanned',
      findings: { length: 3 },
      stats: { analyzed: 1 },
    });
  });
});

describe('advisories', () => {
  test('are downloaded on first use, for the ecosystems in the repository', async () => {
    const host = await startFeedHost([advisory('TEST-9', 'lib', '3.0.0')]);
    const [folder, own] = [writeFiles(CLEAN), scratchFolder()];
    const run = async (flags, env) =>
      JSON.parse(
        (await cli(['scan', folder, '-f', 'json', '--cache-dir', own, ...flags], { ...host.env, ...env }))
          .stdout,
      );
    expect([(await run(['--offline'])).scan_limits, host.requests]).toEqual([['advisories_missing'], []]);
    expect(rulesOf((await run([])).findings)).toEqual(['TEST-9']);
    await run([]);
    expect(host.requests.filter((url) => url.startsWith('/osv'))).toEqual(['/osv/npm/all.zip']);
    expect(await run(['--offline'], { SCANFARM_MIRROR_MAX_AGE: '1ms' })).toMatchObject({
      scan_limits: ['mirror_stale'],
      findings: { length: 1 },
    });
  });

  test('that were imported serve later scans', async () => {
    const home = { HOME: scratchFolder() };
    expect((await cli(['advisories', 'import', ADVISORIES], home)).stdout).toMatch(/npm +fresh +3/);
    expect((await cli(['scan', writeFiles(VULNERABLE), '--fail-on', 'high'], home)).status).toBe(1);
    const { feeds } = JSON.parse((await cli(['advisories', 'status', '--format', 'json'], home)).stdout);
    expect(feeds.slice(0, 2)).toMatchObject([
      { feed: 'npm', records: 3 },
      { feed: 'PyPI', state: 'missing' },
    ]);
  });

  test('that are samples never make a repository look clean', async () => {
    const samples = ['--advisories', path.join(PROJECT, 'fixtures/sample-advisories')];
    expect(await report(writeFiles(CLEAN), samples)).toMatchObject({
      scan_status: 'partial',
      scan_limits: ['advisories_missing'],
    });
  });
});
