import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { DAY } from '../../src/platform/duration.js';
import { advisory, advisoryFolder, npmLock } from '../support/advisories.js';
import { outcomeOf, sighting, sightings, startClockedFarm } from '../support/clocked-farm.js';
import { rulesOf } from '../support/farm.js';
import { SIGNING_KEY, startReceiver } from '../support/receiver.js';
import { commit, scratchFolder, writeFiles } from '../support/scratch.js';

let farm, root;
beforeAll(async () => {
  root = scratchFolder();
  farm = await startClockedFarm({
    SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib')]),
    SCANFARM_LOCAL_REPOS: root,
    SCANFARM_ALLOW_HOSTS: '127.0.0.1',
  });
});

function pruneAfter(ms) {
  farm.jump(ms);
  return farm.run('prune');
}
const inside = (...folder) =>
  fs.readdirSync(path.join(farm.dataDir, ...folder)).filter((name) => name !== 'in-use');

test('what belongs to no repository goes after a day, job rows after 14 and idle clones after 30', async () => {
  const org = farm.owner;
  const urlOf = (name) =>
    `file://${commit({ 'package-lock.json': npmLock({ lib: '1.0.0' }) }, path.join(root, name))}`;
  for (const name of ['kept', 'removed']) await org.addRepo(`acme/${name}`, urlOf(name));
  await org.call('/v1/hive/cloudsec_provider/{oid}/acme-removed', undefined, 'DELETE');
  writeFiles(
    { 'advisories/npm.index.1.tmp': 'half', [`clones/${org.oid}/in-use/left/HEAD`]: 'half' },
    farm.dataDir,
  );
  const stock = async () => ({
    clones: inside('clones', org.oid).length,
    sboms: inside('blobs/sboms', org.oid).length,
    leftovers: [
      ...inside('advisories').filter((name) => name.endsWith('.tmp')),
      ...inside('clones', org.oid, 'in-use'),
    ].length,
    scans: (await org.jobs('kind=code.scan')).length,
  });

  await pruneAfter(0);
  expect(await stock()).toEqual({ clones: 2, sboms: 2, leftovers: 2, scans: 2 });
  await pruneAfter(2 * DAY);
  expect(await stock()).toEqual({ clones: 1, sboms: 1, leftovers: 0, scans: 2 });
  await pruneAfter(13 * DAY);
  expect(await stock()).toEqual({ clones: 1, sboms: 1, leftovers: 0, scans: 0 });
  await pruneAfter(16 * DAY);
  expect(await stock()).toEqual({ clones: 0, sboms: 1, leftovers: 0, scans: 0 });
  expect((await fetch((await org.call('C/code/sbom?repo=acme/kept')).url)).status).toBe(200);
  expect((await org.rescan('acme/kept')).result.findings).toMatchObject({ unchanged: 1 });
});

test('events go from the start of the ledger after 90 days, and a cursor from before that is told so', async () => {
  const org = await farm.organization(sightings(3));
  farm.jump(2 * DAY);
  await org.see(sightings(4));
  await pruneAfter(89 * DAY);
  expect([
    (await org.events()).map(({ sequence }) => sequence),
    (await org.call('C/changes')).changes.length,
  ]).toEqual([[4], 1]);
  expect([
    await outcomeOf(org.request('/v1/events/{oid}?cursor=2')),
    await outcomeOf(org.request('/v1/events/{oid}?cursor=3')),
  ]).toEqual(['410 cursor_expired', '200']);
  await pruneAfter(2 * DAY);
  await org.see(sightings(5));
  expect([(await org.events()).map(({ sequence }) => sequence), (await org.findings()).length]).toEqual([
    [5],
    5,
  ]);
});

test('an event that an output has yet to send stays a week longer, and its loss is reported', async () => {
  const [org, receiver] = [await farm.organization(), await startReceiver()];
  await org.save('output', 'hook', { url: receiver.url, secret: SIGNING_KEY });
  receiver.answer = () => (receiver.requests.length === 1 ? [200] : [429]);
  await org.see(sightings(2));
  await farm.pass(0);
  await pruneAfter(91 * DAY);
  expect((await org.events()).map(({ sequence }) => sequence)).toEqual([2]);
  await pruneAfter(7 * DAY);
  expect([await org.events(), await farm.platform.sql('deliveries')]).toEqual([[], []]);
  await org.see(sightings(3));
  await farm.pass(0);
  expect((await org.call('/v1/outputs/{oid}/hook/deliveries')).lost_through).toBe(2);
});

test('history goes after two years, but for decisions that would apply to a finding that came back', async () => {
  const org = await farm.organization(['open', 'fixed', 'dismissed'].map((name) => sighting(name)));
  await org.decide(org.ids.dismissed, 'false_positive');
  await org.see([sighting('open')]);
  const all = async () => rulesOf(await org.findings('status=open&status=closed'));
  await pruneAfter(729 * DAY);
  expect(await all()).toEqual(['dismissed', 'fixed', 'open']);
  await pruneAfter(2 * DAY);
  expect([await all(), (await org.call('/v1/insight/{oid}/audit')).events]).toEqual([
    ['dismissed', 'open'],
    [],
  ]);
});
