import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { EOL_PRODUCTS } from '../../../engines/eol/index.js';
import { Mirror, MirrorView, reportFeeds, updateFeeds, Upkeep } from '../../../src/feeds/index.js';
import { KeyedFile, KeyedFileWriter } from '../../../src/feeds/keyed-file.js';
import { readSettings } from '../../../src/platform/settings.js';
import { advisory, advisoryFolder, startFeedHost, zipOf } from '../../support/advisories.js';
import { testEnvironment } from '../../support/farm.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';

const supervision = { signal: new AbortController().signal, report() {} };
const KEV = { vulnerabilities: [{ cveID: 'CVE-2026-1' }] };
const EPSS =
  '#model_version:v1,score_date:2026-01-01T00:00:00+0000\ncve,epss,percentile\nCVE-2026-1,0.5,0.9\n';

function mirrorWith(env) {
  const upkeep = new Upkeep(new Mirror(scratchFolder()), readSettings(testEnvironment(env)));
  const update = async (request) =>
    (await updateFeeds(upkeep, request, supervision)).map(({ message }) => message);
  function look(feeds, read) {
    const view = new MirrorView(upkeep.mirror, feeds);
    try {
      return read(view);
    } finally {
      view.close();
    }
  }
  return {
    upkeep,
    update,
    look,
    importFrom: (folder) => update({ mode: 'import', folder }),
    sync: (...feeds) => upkeep.need(feeds).then(() => update({ mode: 'all' })),
    ids: (name, ecosystem = 'npm') =>
      look([ecosystem, 'samples'], (view) => view.advisories(ecosystem, name).map(({ id }) => id)),
    state: async (name) => (await reportFeeds(upkeep)).find(({ feed }) => feed === name),
  };
}

afterEach(() => vi.useRealTimers());

describe('a keyed file', () => {
  function build(entries) {
    const file = path.join(scratchFolder(), 'index');
    const writer = new KeyedFileWriter(file);
    for (const entry of entries) writer.add(entry);
    writer.finish({ origin: 'test' });
    writer.publish();
    writer.close();
    return file;
  }

  test('gives exactly the values that were stored under a key', () => {
    // The first two have the same FNV-1a hash.
    const key = fc.oneof(
      fc.constantFrom('costarring', 'liquid', '__proto__'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const entries = fc.array(
      fc.record({ keys: fc.uniqueArray(key, { maxLength: 3 }), value: fc.string({ unit: 'binary' }) }),
      { size: 'medium' },
    );
    const property = fc.property(entries, key, (stored, wanted) => {
      const file = KeyedFile.open(build(stored));
      for (const each of [wanted, ...stored.flatMap(({ keys }) => keys)]) {
        expect(file.get(each)).toEqual(
          stored.filter(({ keys }) => keys.includes(each)).map(({ value }) => value),
        );
      }
      expect([...file.chunks()].flat()).toEqual(stored);
      file.close();
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('counts as missing when it is cut short', () => {
    const file = build([{ keys: ['a'], value: 1 }]);
    fs.truncateSync(file, fs.statSync(file).size - 1);
    expect(KeyedFile.open(file)).toBeUndefined();
  });
});

describe('syncing from OSV', () => {
  test('takes the archive once, then only the records that changed', async () => {
    const host = await startFeedHost(
      ['kept', 'edited', 'withdrawn', 'deleted'].map((id) => advisory(id, 'lib', '2.0.0')),
    );
    const mirror = mirrorWith(host.env);
    await mirror.sync('npm');
    expect(host.requests.splice(0)).toEqual(['/osv/npm/all.zip']);

    const modified = '2026-02-01T00:00:00.123456Z';
    host.records = [
      advisory('kept', 'lib', '2.0.0'),
      advisory('edited', 'other', '2.0.0', { modified }),
      advisory('withdrawn', 'lib', '2.0.0', { modified, withdrawn: modified }),
      advisory('late', 'lib', '2.0.0', { modified: '2020-01-01T00:00:00Z' }),
    ];
    await mirror.sync();
    const fetched = ['edited.json', 'late.json', 'modified_id.csv', 'withdrawn.json'];
    expect(host.requests.splice(0).toSorted((a, b) => a.localeCompare(b))).toEqual(
      fetched.map((name) => `/osv/npm/${name}`),
    );
    expect([mirror.ids('lib'), mirror.ids('other')]).toEqual([['kept', 'late'], ['edited']]);

    const digests = mirror.upkeep.mirror.digests();
    await mirror.sync();
    expect([host.requests, mirror.upkeep.mirror.digests()]).toEqual([['/osv/npm/modified_id.csv'], digests]);
  });

  test('takes the archive again when thousands of records have changed', async () => {
    const host = await startFeedHost([advisory('A-1', 'lib')]);
    const mirror = mirrorWith(host.env);
    await mirror.sync('npm');
    host.records = Array.from({ length: 2001 }, (_, at) => advisory(`B-${at}`, `lib-${at}`));
    await mirror.sync();
    expect(host.requests.slice(1)).toEqual(['/osv/npm/modified_id.csv', '/osv/npm/all.zip']);
    expect([mirror.ids('lib'), mirror.ids('lib-2000')]).toEqual([[], ['B-2000']]);
  });

  test('waits out throttling, and keeps its copy through an outage', async () => {
    const host = await startFeedHost([advisory('A-1', 'lib')]);
    const mirror = mirrorWith(host.env);
    host.faults = [429, 503];
    expect(await mirror.sync('npm')).toEqual([]);
    host.faults = [500, 500, 500];
    expect(await mirror.sync()).toEqual([expect.stringContaining('modified_id.csv answered 500')]);
    expect(mirror.ids('lib')).toEqual(['A-1']);
    expect(await mirror.state('npm')).toMatchObject({
      state: 'fresh',
      last_error: expect.stringContaining('500'),
    });
  });

  test('refuses an empty archive, and keeps a password out of the error', async () => {
    const { env } = await startFeedHost([]);
    const mirror = mirrorWith({
      ...env,
      SCANFARM_OSV_URL: env.SCANFARM_OSV_URL.replace('//', '//me:hunter2@'),
    });
    expect(await mirror.sync('npm')).toEqual([expect.stringMatching(/^http:\/\/127.*holds no advisory/)]);
    expect((await mirror.state('npm')).state).toBe('missing');
  });

  test('does not disturb a scan that has the old copy open', async () => {
    const host = await startFeedHost([advisory('A-1', 'lib')]);
    const mirror = mirrorWith(host.env);
    await mirror.sync('npm');
    const view = new MirrorView(mirror.upkeep.mirror, ['npm']);
    host.records = [advisory('A-2', 'lib', undefined, { modified: '2026-03-01T00:00:00Z' })];
    await mirror.sync();
    expect([view.advisories('npm', 'lib')[0].id, ...mirror.ids('lib')]).toEqual(['A-1', 'A-2']);
    view.close();
  });

  test('counts the age from the last sync, even one that changed nothing', async () => {
    const mirror = mirrorWith((await startFeedHost([advisory('A-1', 'lib')])).env);
    await mirror.sync('npm');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * 86_400_000 });
    expect((await mirror.state('npm')).state).toBe('stale');
    await mirror.update({ mode: 'due' });
    expect((await mirror.state('npm')).state).toBe('fresh');
  });

  test('downloads nothing when offline', async () => {
    const host = await startFeedHost([advisory('A-1', 'lib')]);
    await mirrorWith({ ...host.env, SCANFARM_OFFLINE: '1' }).sync('npm', 'kev');
    expect(host.requests).toEqual([]);
  });

  test('brings KEV, EPSS and end-of-life dates too', async () => {
    const host = await startFeedHost();
    const releases = JSON.stringify({
      result: { releases: [{ name: '99', isEol: true, eolFrom: '2026-01-01' }] },
    });
    host.files = { '/kev.json': JSON.stringify(KEV), '/epss.csv.gz': gzipSync(EPSS) };
    for (const product of EOL_PRODUCTS) host.files[`/eol/${product}`] = releases;
    const mirror = mirrorWith(host.env);
    expect(await mirror.sync('kev', 'epss', 'eol')).toEqual([]);
    const read = (view) => [
      view.isKnownExploited('CVE-2026-1'),
      view.isKnownExploited('CVE-2026-2'),
      view.epss('CVE-2026-1'),
      view.cycles('nodejs').length,
    ];
    expect(mirror.look(['kev', 'epss', 'eol'], read)).toEqual([
      true,
      false,
      { score: 0.5, percentile: 0.9 },
      1,
    ]);
  });
});

describe('importing a folder', () => {
  test('reads archives, loose records and the other feeds, however they were saved', async () => {
    const loose = JSON.stringify(advisory('P-1', 'My_Lib', '2.0', { ecosystem: 'PyPI' }), null, 2).replaceAll(
      '\n',
      '\r\n',
    );
    const mirror = mirrorWith();
    await mirror.importFrom(
      writeFiles({
        'NPM/All.zip': await zipOf([advisory('A-1', 'lib'), advisory('A-2', 'lib')]),
        'A-2.json': advisory('A-2', 'lib', undefined, {
          modified: '2026-06-01T00:00:00Z',
          withdrawn: '2026-06-01T00:00:00Z',
        }),
        'P-1.JSON': Buffer.from(`\ufeff${loose}`, 'utf16le'),
        'notes.json': { about: 'not an advisory' },
        'KEV.json': KEV,
        'epss_scores.csv': '\ufeffPercentile;CVE;EPSS\r\n0,9;"CVE-2026-1";0,5\r\n;;\r\n',
      }),
    );
    expect([mirror.ids('lib'), mirror.ids('my.lib', 'PyPI')]).toEqual([['A-1'], ['P-1']]);
    const read = (view) => [view.isKnownExploited('CVE-2026-1'), view.epss('CVE-2026-1')];
    expect(mirror.look(['kev', 'epss'], read)).toEqual([true, { score: 0.5, percentile: 0.9 }]);
  });

  test.each([
    [
      'a cut archive',
      async () => ({ 'PyPI/all.zip': (await zipOf([advisory('P-1', 'lib')])).subarray(0, 90) }),
      /all\.zip: it is not a whole zip/,
    ],
    ['broken JSON', () => ({ 'B-1.json': '{"id": ' }), /B-1\.json: it is not valid JSON/],
    [
      'a record of the wrong shape',
      () => ({ 'B-1.json': { id: 'B-1', affected: [{ ranges: 5 }] } }),
      /B-1\.json: affected\.0\.ranges/,
    ],
    ['a score out of range', () => ({ 'epss.csv': `${EPSS}CVE-2026-2,50,0.1\n` }), /epss\.csv: line 4/],
  ])('names %s and changes nothing', async (_name, files, message) => {
    const mirror = mirrorWith();
    await mirror.importFrom(advisoryFolder([advisory('A-1', 'lib')]));
    await expect(
      mirror.importFrom(writeFiles({ 'A-2.json': advisory('A-2', 'lib'), ...(await files()) })),
    ).rejects.toThrow(message);
    expect(mirror.ids('lib')).toEqual(['A-1']);
    expect(fs.readdirSync(mirror.upkeep.mirror.folder).sort()).toEqual(['npm.index', 'npm.json']);
  });

  test('adds loose records to an ecosystem, which only an archive replaces', async () => {
    const mirror = mirrorWith();
    await mirror.importFrom(advisoryFolder([advisory('A-1', 'lib'), advisory('A-2', 'lib')]));
    await mirror.importFrom(advisoryFolder([advisory('A-2', 'other'), advisory('A-3', 'lib')]));
    expect(mirror.ids('lib')).toEqual(['A-1', 'A-3']);
    await mirror.importFrom(writeFiles({ 'npm/all.zip': await zipOf([advisory('A-4', 'lib')]) }));
    expect(mirror.ids('lib')).toEqual(['A-4']);
  });

  test('does not let an empty or misplaced archive vouch for an ecosystem', async () => {
    const folder = writeFiles({
      'npm/all.zip': await zipOf([]),
      'Go/all.zip': await zipOf([advisory('A-1', 'lib')]),
    });
    await expect(mirrorWith().importFrom(folder)).rejects.toThrow('holds no feed');
  });

  test('shows that the configured folder is damaged, until it is mended', async () => {
    const folder = advisoryFolder([advisory('A-1', 'lib')]);
    const mirror = mirrorWith({ SCANFARM_ADVISORIES: folder });
    const errorAfter = async (files) => {
      writeFiles(files, folder);
      await mirror.update({ mode: 'due' });
      return (await mirror.state('npm')).last_error;
    };
    const errors = [
      await errorAfter({}),
      await errorAfter({ 'cut.json': '{' }),
      await errorAfter({ 'cut.json': null }),
    ];
    expect(errors).toEqual([null, expect.stringContaining('cut.json'), null]);
  });

  test('refuses a folder with no feed in it', async () => {
    await expect(mirrorWith().importFrom(scratchFolder())).rejects.toThrow('holds no feed');
  });

  test('matches sample records without vouching for their ecosystem', async () => {
    const mirror = mirrorWith();
    await mirror.importFrom(
      advisoryFolder([advisory('SAMPLE-1', 'lib', undefined, { database_specific: { sample: true } })]),
    );
    expect([mirror.ids('lib'), (await mirror.state('npm')).state]).toEqual([['SAMPLE-1'], 'missing']);
  });

  test('follows the configured folder, dropping an ecosystem that has left it', async () => {
    const folder = advisoryFolder([
      advisory('A-1', 'lib'),
      advisory('P-1', 'lib', undefined, { ecosystem: 'PyPI' }),
    ]);
    const mirror = mirrorWith({ SCANFARM_ADVISORIES: folder });
    await mirror.update({ mode: 'due' });
    expect(await mirror.upkeep.isAnyDue()).toBe(false);
    writeFiles({ 'P-1.json': null }, folder);
    expect(await mirror.upkeep.isAnyDue()).toBe(true);
    await mirror.update({ mode: 'due' });
    expect([(await mirror.state('npm')).state, (await mirror.state('PyPI')).state]).toEqual([
      'fresh',
      'missing',
    ]);
  });
});
