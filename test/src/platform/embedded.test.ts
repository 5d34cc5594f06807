import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EmbeddedSession } from '../../../src/platform/database/embedded-bridge.js';
import { advisory, advisoryFolder, npmLock } from '../../support/advisories.js';
import { cli, rulesOf, startFarm } from '../../support/farm.js';
import { startGitHost } from '../../support/git-host.js';
import { scratchFolder } from '../../support/scratch.js';

describe('the bridge to PGlite', () => {
  let pglite, session;
  beforeAll(async () => {
    pglite = await PGlite.create();
    session = new EmbeddedSession(pglite, 2000);
    await pglite.exec('create table counter (value int); insert into counter values (0)');
  });
  afterAll(() => pglite.close());

  async function connect() {
    const client = new pg.Client({ user: 'postgres', ssl: false, stream: () => session.connect('public') });
    await client.on('error', () => {}).connect();
    return client;
  }
  const count = async () => (await (await connect()).query('select value from counter')).rows[0].value;

  test('keeps concurrent transactions apart, failed ones included', async () => {
    const work = Array.from({ length: 20 }, async (_, at) => {
      const client = await connect();
      await client.query('begin');
      const { rows } = await client.query('select value, $1::int as mine from counter', [at]);
      await client.query('update counter set value = $1', [rows[0].value + 1]);
      if (at % 4 === 0) await client.query('select 1 / $1::int', [0]).catch(() => {});
      await client.query('commit');
      return rows[0].mine;
    });
    expect(await Promise.all(work)).toEqual([...work.keys()]);
    expect(await count()).toBe(15);
  });

  test('ends a wait for a second connection inside a transaction, and rolls back on disconnect', async () => {
    const [holder, before] = [await connect(), await count()];
    await holder.query('begin; update counter set value = -1');
    await expect(count()).rejects.toThrow('waiting for a second connection');
    await holder.end();
    expect(await count()).toBe(before);
  });
});

test('an embedded farm keeps others out of its folder, and finishes an accepted scan after a kill', async () => {
  const host = await startGitHost();
  host.commit('shop', { 'package-lock.json': npmLock({ lib: '1.0.0' }) });
  const env = {
    SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib')]),
    SCANFARM_ALLOW_HOSTS: '127.0.0.1',
    SCANFARM_JOB_LOCK: '3s',
  };
  // Longer than a socket's path may be.
  const dataDir = path.join(scratchFolder(), 'deep'.repeat(30));
  const first = await startFarm(env, { dataDir });
  expect(fs.statSync(path.join(dataDir, 'credentials.json')).mode & 0o777).toBe(0o600);
  const serveAgain = (extra) => cli(['serve', '--port', '0', '--data-dir', dataDir], extra);
  expect(await serveAgain()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another scanfarm is using'),
  });

  const hold = host.holdNextFetch();
  await first.listRepo('acme/shop', host.url('shop'));
  await hold.reached;
  await first.server.end('SIGKILL');
  const otherKey = { SCANFARM_MASTER_KEY: 'another dummy key of enough length' };
  expect(await serveAgain(otherKey)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another master key'),
  });

  const second = await startFarm(env, { dataDir });
  await second.idle();
  expect([second.oid, rulesOf(await second.findings())]).toEqual([first.oid, ['TEST-1']]);
  expect(JSON.parse(fs.readFileSync(path.join(dataDir, 'credentials.json'), 'utf8')).url).toBe(second.url);
  expect(await second.server.end('SIGTERM')).toBe(0);
});
