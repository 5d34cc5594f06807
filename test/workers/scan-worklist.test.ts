import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { advisory, advisoryFolder, npmLock } from '../support/advisories.js';
import { startClockedFarm, typesOf } from '../support/clocked-farm.js';
import { sbomErrors } from '../support/sbom.js';
import { commit, scratchFolder, until } from '../support/scratch.js';

const MANY = Array.from({ length: 20 }, (_, at) => `many-${at}`);
const ADVISORIES = [
  advisory('TEST-lib', 'lib', '2.0.0', { aliases: ['CVE-2026-1000'] }),
  advisory('TEST-low', 'low', '2.0.0', { severity: 'LOW' }),
  advisory('TEST-twin-a', 'twin', '2.0.0'),
  advisory('TEST-twin-b', 'twin', '2.0.0'),
  ...MANY.map((name) => advisory(`TEST-${name}`, name, '2.0.0')),
];
const INJECTION = `const { exec } = require('child_process');
app.get('/ping', (req, res) => {
  exec('ping ' + req.query.host);
});
`;
const lock = (...names) => ({
  'package-lock.json': npmLock(Object.fromEntries(names.map((name) => [name, '1.0.0']))),
});

let farm, root, advisories;
beforeAll(async () => {
  [root, advisories] = [scratchFolder(), advisoryFolder(ADVISORIES)];
  farm = await startClockedFarm({ SCANFARM_ADVISORIES: advisories, SCANFARM_LOCAL_REPOS: root });
});

async function organization() {
  const org = await farm.organization();
  const folderOf = (name) => path.join(root, org.oid, name);
  return {
    ...org,
    write: (name, files) => commit(files, folderOf(name)),
    async push(name, files) {
      commit(files, folderOf(name));
      return org.rescan(`acme/${name}`);
    },
    async connect(...names) {
      const repositories = names.map((name) => ({ repo: `acme/${name}`, url: `file://${folderOf(name)}` }));
      await org.save('cloudsec_provider', 'git', { provider_type: 'git', repositories });
      await org.idle();
    },
  };
}
const triageOf = (findings) =>
  Object.fromEntries(
    findings.map(({ finding_id: id, resolution, owner, ticket, first_seen: since }) => [
      id,
      { resolution, owner, ticket, since },
    ]),
  );

describe('triage survives', () => {
  test('a rescan, moved lines, a rename and a version bump that is still vulnerable', async () => {
    const org = await organization();
    org.write('shop', { ...lock('lib'), 'app.js': INJECTION });
    await org.connect('shop');
    for (const { finding_id: id } of await org.findings()) {
      await org.decide(id, 'accepted', { reason: 'behind the VPN' });
      await org.call(`C/findings/${id}/owner`, { owner: 'ana' });
      await org.call(`C/findings/${id}/ticket`, { ticket: 'SEC-1' });
    }
    const [before, events] = [triageOf(await org.findings()), await org.events()];
    expect(Object.keys(before)).toHaveLength(2);
    for (const files of [
      {},
      { 'app.js': `// One.\n// Two.\n${INJECTION}` },
      {
        'app.js': null,
        'src/server.js': `// One.\n// Two.\n${INJECTION}`,
        'package-lock.json': null,
        'web/package-lock.json': npmLock({ lib: '1.0.0' }),
      },
      { 'web/package-lock.json': npmLock({ lib: '1.5.0' }) },
    ]) {
      farm.jump(1000);
      await org.push('shop', files);
      expect(triageOf(await org.findings())).toEqual(before);
    }
    expect(await org.findings('engine=sast')).toMatchObject([
      { location: { path: 'src/server.js', line: 5 } },
    ]);
    expect(await org.findings('engine=dependencies')).toMatchObject([
      { vulns: [{ package_version: '1.5.0' }] },
    ]);
    expect(await org.events()).toEqual(events);
  });

  test('an alias that arrives late, whichever of the two findings had it', async () => {
    const orgs = [await organization(), await organization()];
    for (const [at, org] of orgs.entries()) {
      org.write('shop', lock('twin'));
      await org.connect('shop');
      await org.decide((await org.findings())[at].finding_id, 'false_positive', { reason: 'unused' });
    }
    advisoryFolder(
      [
        advisory('TEST-twin-a', 'twin', '2.0.0', {
          aliases: ['TEST-twin-b', 'CVE-2026-2000'],
          modified: '2026-02-01T00:00:00Z',
        }),
      ],
      advisories,
    );
    await farm.owner.call('/v1/feeds/import', { folder: advisories });
    for (const org of orgs) {
      await until(async () => (await org.findings()).length === 1);
      expect(await org.findings()).toMatchObject([
        { status: 'resolved', resolution: { reason: 'unused' }, vulns: [{ cve: 'CVE-2026-2000' }] },
      ]);
    }
  });
});

test('decisions export as valid CycloneDX VEX that refers to the components of the bill of materials', async () => {
  const org = await organization();
  org.write('shop', {
    ...lock('lib', 'low', 'many-0', 'many-1', 'many-2'),
    'web/package-lock.json': npmLock({ 'many-1': '1.0.0' }),
  });
  await org.connect('shop');
  const kinds = { lib: 'accepted', low: 'false_positive', 'many-0': 'mitigated', 'many-1': 'mitigated' };
  for (const { finding_id: id, vulns, location } of await org.findings()) {
    if (kinds[vulns[0].package] && location.path === 'package-lock.json')
      await org.decide(id, kinds[vulns[0].package], { reason: 'why' });
  }
  const vex = await org.call('C/findings/vex?repo=acme/shop');
  expect(Object.fromEntries(vex.vulnerabilities.map(({ id, analysis }) => [id, analysis]))).toMatchObject({
    'CVE-2026-1000': { state: 'exploitable', response: ['will_not_fix'], detail: 'why' },
    'TEST-low': { state: 'false_positive' },
    'TEST-many-0': { state: 'not_affected' },
    'TEST-many-1': { state: 'in_triage' },
  });
  expect((await org.request('C/findings/vex?repo=shop')).body.error_code).toBe('repo_not_found');
  const sbom = await (await fetch((await org.call('C/code/sbom?repo=acme/shop')).url)).json();
  const refs = vex.vulnerabilities.map(({ affects }) => affects[0].ref);
  expect([refs.length, sbom.components.map((each) => each['bom-ref'])]).toEqual([
    4,
    expect.arrayContaining(refs),
  ]);
  for (const document of [vex, await org.call('C/findings/vex'), await farm.owner.call('C/findings/vex')])
    expect(await sbomErrors(JSON.stringify(document))).toBeNull();
});

describe("a connection's first pass", () => {
  test('is one summary of everything, and what comes later is announced one by one', async () => {
    const org = await organization();
    await org.policy('emission', { severity_floor: 'HIGH' });
    for (const name of ['shop', 'blog', 'later']) org.write(name, lock('lib', 'low'));
    await org.connect('shop', 'blog', 'missing');
    expect(await org.events()).toMatchObject([
      {
        event_type: 'cloudsec.sync_completed',
        total: 4,
        by_class: { vulnerability: 4 },
        by_severity: { HIGH: 2, LOW: 2 },
        repos_failed: 1,
      },
    ]);
    expect((await org.call('C/overview')).coverage).toMatchObject([
      { connection: 'git', scanned: 2, unknown: 1, failing: 1 },
    ]);
    await org.connect('shop', 'later');
    expect((await org.events()).slice(1)).toMatchObject([
      { event_type: 'cloud_finding.closed', repo: 'acme/blog' },
      { event_type: 'cloud_finding.created', repo: 'acme/later' },
    ]);
  });

  test('starts over when nothing could be scanned', async () => {
    const org = await organization();
    await org.connect('shop', 'blog');
    expect(await org.events()).toEqual([]);
    for (const name of ['shop', 'blog']) org.write(name, lock('lib'));
    await org.connect('shop', 'blog');
    expect(await org.events()).toMatchObject([
      { event_type: 'cloudsec.sync_completed', total: 2, repos_failed: 0 },
    ]);
  });

  test('announces each finding too where suppress_first_sync is off', async () => {
    const org = await organization();
    await org.policy('emission', { suppress_first_sync: false });
    org.write('shop', lock('lib'));
    await org.connect('shop');
    expect(typesOf(await org.events())).toEqual(['created', 'cloudsec.sync_completed']);
  });
});

test('with ops_events, scans say that they completed, failed or held a closure, and sweeps that they failed', async () => {
  const org = await organization();
  await org.policy('emission', { ops_events: true, finding_events: false });
  org.write('shop', lock(...MANY));
  await org.connect('shop');
  const held = await org.push('shop', lock());
  const failed = await org.rescan('acme/shop', 'no-such-branch');
  await org.rescan('acme/shop');

  const { sql } = farm.platform;
  await sql.raw("alter table jobs add constraint no_scans check (kind <> 'code.scan') not valid");
  await org.connect('shop');
  await sql.raw('alter table jobs drop constraint no_scans');
  expect(await org.events()).toMatchObject([
    {
      event_type: 'cloudsec.code_scan_completed',
      oid: org.oid,
      repo: 'acme/shop',
      branch: 'main',
      scan_status: 'scanned',
      findings: { opened: 20 },
    },
    { event_type: 'cloudsec.code_scan_closure_held', job_id: held.id, held: 20 },
    { event_type: 'cloudsec.code_scan_completed', job_id: held.id, commit: held.result.commit },
    {
      event_type: 'cloudsec.code_scan_failed',
      job_id: failed.id,
      ref: 'no-such-branch',
      error_code: 'fetch_failed',
    },
    { event_type: 'cloudsec.code_scan_completed', findings: { closed: 20 } },
    { event_type: 'cloudsec.sweep_failed', connection: 'git', error_code: 'internal_error' },
  ]);
});
