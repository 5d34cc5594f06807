import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { advisoryFolder } from '../support/advisories.js';
import { idsOf, rulesOf, startFarm } from '../support/farm.js';
import {
  CUSTOM_RULE,
  flawOf,
  FLAWS,
  INJECTION,
  PUBLIC_DATABASE,
  secretLine,
  secretValue,
} from '../support/flaws.js';
import { commit, contentsUnder, git, scratchFolder, writeFiles } from '../support/scratch.js';

const RULES = '/v1/hive/cloudsec_code_rule/{oid}';
const repos = scratchFolder();
/** It takes the analysis process down with it. */
const fatalHelm = path.join(writeFiles({ helm: '#!/bin/sh\nkill -KILL $PPID\n' }), 'helm');
let farm;
beforeAll(async () => {
  fs.chmodSync(fatalHelm, 0o755);
  farm = await startFarm({
    SCANFARM_ADVISORIES: advisoryFolder([]),
    SCANFARM_LOCAL_REPOS: repos,
    SCANFARM_HELM: fatalHelm,
  });
});

async function repository(name, files) {
  const [repo, folder] = [`acme/${name}`, commit(files, path.join(repos, name))];
  await farm.addRepo(repo, `file://${folder}`);
  return {
    folder,
    findings: (search = '') => farm.findings(`repo=${repo}&${search}`),
    status: () => farm.repo(repo),
    push: (changes = {}) => commit(changes, folder) && farm.rescan(repo),
  };
}

const policy = (name, code) => farm.save('cloudsec_policy', name, { policy_type: 'code', code });

test('findings of every engine keep their ids through a rename with a rewrite, and close when fixed', async () => {
  const shop = await repository('shop', FLAWS);
  const before = await shop.findings();
  expect(['secrets', 'sast', 'iac'].map((engine) => flawOf(before, engine).finding_class)).toEqual([
    'secret',
    'scan_finding',
    'misconfig',
  ]);

  const preface = (mark) => Array.from({ length: 40 }, (_, at) => `${mark} Remark number ${at}.\n`).join('');
  await shop.push({
    ...Object.fromEntries(Object.keys(FLAWS).map((file) => [file, null])),
    'prod.env': `${preface('#')}${secretLine()}\n`,
    'app.js': preface('//') + INJECTION.replaceAll("'", '"'),
    'terraform/db.tf': preface('#') + PUBLIC_DATABASE,
  });
  expect(idsOf(await shop.findings())).toEqual(idsOf(before));

  const { result } = await shop.push({ 'app.js': INJECTION.replace("'ping ' + host", "'uptime'") });
  expect([result.findings.closed, await shop.findings('engine=sast')]).toEqual([1, []]);
  expect(result.stats.analyzed).toBe(2);
  const stored = contentsUnder(farm.dataDir).filter((bytes) => bytes.includes(secretValue()));
  expect([stored, farm.server.stdout + farm.server.stderr]).toEqual([
    [],
    expect.not.stringContaining(secretValue()),
  ]);
});

test("an engine that crashes leaves its findings as they were, while the others' change", async () => {
  const shop = await repository('crashing', FLAWS);
  const before = await shop.findings('engine=iac');
  await farm.policy('emission', { ops_events: true });
  const charts = ['a', 'b', 'c', 'd', 'e'].flatMap((name) => [
    [`${name}/Chart.yaml`, `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`],
    [`${name}/templates/pod.yaml`, 'apiVersion: v1\nkind: Pod\n'],
  ]);
  const job = await shop.push({
    ...Object.fromEntries(charts),
    'infra/main.tf': null,
    'deploy/settings.env': null,
  });
  expect([job.state, (await shop.status()).scan_limits]).toEqual([
    'succeeded',
    expect.arrayContaining(['code_scan_claim_refused']),
  ]);
  expect([await shop.findings('engine=iac'), await shop.findings('engine=secrets')]).toEqual([before, []]);
  expect(await farm.events('cloudsec.code_scan_claim_refused')).toMatchObject([
    { engine: 'iac', job_id: job.id },
  ]);

  await shop.push(Object.fromEntries(charts.map(([file]) => [file, null])));
  expect([(await shop.status()).scan_status, await shop.findings('engine=iac')]).toEqual(['scanned', []]);
});

test('a source file that grows past 1 MiB is counted, keeps its finding, and leaves the scan whole', async () => {
  const shop = await repository('growing', { 'server.js': INJECTION });
  await shop.push({ 'server.js': '// Padding.\n'.repeat(100_000) });
  expect(await shop.status()).toMatchObject({
    scan_status: 'scanned',
    open_findings: 1,
    stats: { sast_skipped_files: 1 },
  });
});

describe('the code policy', () => {
  test('chooses engines and excludes, and the first record that covers a repository wins', async () => {
    await policy('a', {
      repos: ['acme/chosen-*', '!*/chosen-not'],
      engines: ['secrets', 'sast'],
      exclude_paths: ['src'],
    });
    await policy('b', { repos: ['acme/chosen-*'], engines: ['iac'] });
    const [chosen, vetoed] = [await repository('chosen-1', FLAWS), await repository('chosen-not', FLAWS)];
    expect((await chosen.findings()).map(({ engine }) => engine)).toEqual(['secrets']);
    expect((await chosen.status()).stats.excluded_files).toBe(1);
    expect(new Set((await vetoed.findings()).map(({ engine }) => engine))).toEqual(new Set(['iac']));
  });

  test('with history, a removed secret stays open until a force-push drops its commit', async () => {
    await policy('history', { repos: ['acme/past'], secrets_history: true });
    const past = await repository('past', { 'README.md': 'Clean.' });
    const clean = git(past.folder, 'rev-parse', 'HEAD');
    await past.push({ 'a.env': secretLine() });
    const [leak, ids] = [git(past.folder, 'rev-parse', 'HEAD'), idsOf(await past.findings())];
    await past.push({ 'a.env': null });
    expect(await past.findings()).toMatchObject([
      { finding_id: ids[0], evidence: { introduced_commit: leak, at_tip: false } },
    ]);

    await policy('history', { repos: ['acme/past'] });
    await past.push();
    expect(await past.status()).toMatchObject({ scan_status: 'scanned', open_findings: 1 });

    await policy('history', { repos: ['acme/past'], secrets_history: true });
    await past.push();
    git(past.folder, 'reset', '--hard', clean);
    await past.push({ 'README.md': 'Rewritten.' });
    expect(await past.status()).toMatchObject({ scan_status: 'scanned', open_findings: 0 });
  });

  test.each([
    [{ policy_type: 'code', code: { engines: ['magic'] } }, 'data.code.engines.0'],
    [{ policy_type: 'code', code: { exclude_paths: ['{a,b}'.repeat(9)] } }, 'data.code.exclude_paths.0'],
    [{ policy_type: 'other' }, 'data.policy_type'],
  ])('%j is refused', async (data, parameter) => {
    expect(await farm.request('/v1/hive/cloudsec_policy/{oid}/bad/data', { data })).toMatchObject({
      status: 400,
      body: { parameter },
    });
  });
});

describe("the organization's code rules", () => {
  const rule = (id) => ({ id, languages: ['python'], severity: 'INFO', message: 'No.', pattern: 'legacy()' });
  const refusalOf = async (name, data) => (await farm.request(`${RULES}/${name}/data`, { data })).body;

  test('are exactly those that run; with none, findings stay and the scan is partial', async () => {
    const shop = await repository('ruled', { 'server.js': `${INJECTION}legacy.pay(1);\n` });
    const [own] = rulesOf(await shop.findings());
    await farm.call(`${RULES}/pay/data`, new URLSearchParams({ data: CUSTOM_RULE }));
    await shop.push();
    expect(rulesOf(await shop.findings())).toEqual([own, 'no-legacy-pay']);

    await farm.save('cloudsec_code_rule', 'default-rules', { pack: 'default', disabled_rules: [own] });
    await shop.push();
    expect(rulesOf(await shop.findings('severity=CRITICAL&severity=HIGH'))).toEqual(['no-legacy-pay']);
    const before = await shop.findings();

    for (const name of Object.keys(await farm.call(RULES)))
      await farm.call(`${RULES}/${name}/mtd`, { usr_mtd: { enabled: false } });
    await shop.push();
    expect(await shop.status()).toMatchObject({
      scan_status: 'partial',
      scan_limits: ['sast_no_rules'],
      open_findings: before.length,
    });
  });

  test('are refused by name when they use what is lacking, or take an id', async () => {
    const analysis = { 'metavariable-analysis': { analyzer: 'redos', metavariable: '$X' } };
    const lacking = { ...rule('slow'), pattern: undefined, patterns: [{ pattern: 'f($X)' }, analysis] };
    expect((await refusalOf('slow', { rules: [lacking] })).error).toMatch(/slow.*metavariable-analysis/);
    expect((await refusalOf('typo', { pack: 'default', disabled_rules: ['nil'] })).error).toBe(
      'the default pack has no rule nil',
    );
    await farm.save('cloudsec_code_rule', 'first', { rules: [rule('twin')] });
    expect((await refusalOf('second', { rules: [rule('twin')] })).error).toBe(
      'the records first and second both have a rule twin',
    );
  });

  test('come to 5,000 at most, while enabled', async () => {
    const many = (prefix) => ({ rules: Array.from({ length: 2600 }, (_, at) => rule(`${prefix}-${at}`)) });
    await farm.save('cloudsec_code_rule', 'many', many('a'));
    expect(await refusalOf('more', many('b'))).toMatchObject({ error_code: 'too_many_rules' });
    await farm.save('cloudsec_code_rule', 'more', many('b'), { usr_mtd: { enabled: false } });
    expect((await farm.request(`${RULES}/more/mtd`, { usr_mtd: { enabled: true } })).status).toBe(400);
  });
});
