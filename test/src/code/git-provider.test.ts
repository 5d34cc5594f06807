import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { advisory, advisoryFolder, npmLock } from '../../support/advisories.js';
import { startFarm } from '../../support/farm.js';
import { startGitHost } from '../../support/git-host.js';
import { commit, contentsUnder, git, scratchFolder, writeFiles } from '../../support/scratch.js';
import { describeWith, findProgram, sshKeyPair, startSshd } from '../../support/servers.js';

const TOKEN = `dummy-${randomBytes(12).toString('hex')}`;
const FILES = { 'package-lock.json': npmLock({ lib: '1.0.0' }) };
const SCANNED = { scan_status: 'scanned', open_findings: 1, last_error: null };

const [local, temporary] = [scratchFolder(), scratchFolder()];
let farm, secure, plain;
beforeAll(async () => {
  [secure, plain] = [
    await startGitHost({ tls: Boolean(findProgram('openssl')), token: TOKEN }),
    await startGitHost(),
  ];
  for (const host of [secure, plain]) host.commit('shop', FILES);
  farm = await startFarm({
    SCANFARM_ADVISORIES: advisoryFolder([advisory('TEST-1', 'lib', '2.0.0')]),
    SCANFARM_ALLOW_HOSTS: '127.0.0.1',
    SCANFARM_LOCAL_REPOS: local,
    SCANFARM_MAX_REPO_MB: '1',
    SCANFARM_LOG_LEVEL: 'debug',
    GIT_SSL_CAINFO: secure.certificate,
    TMPDIR: temporary,
  });
  await farm.save('secret', 'token', { secret: TOKEN });
});

const WITH_TOKEN = { credentials: 'hive://secret/token' };
const attemptsFor = async ({ urn }) => (await farm.jobs(`subject=${urn}`)).map(({ attempts }) => attempts);
const refusalOf = async (url) => {
  const data = { provider_type: 'git', repositories: [{ repo: 'acme/refused', url }] };
  const { status, body } = await farm.request('/v1/hive/cloudsec_provider/{oid}/refused/data', { data });
  return [status, body.error_code, body.error];
};

/** Every place where a secret must not be: answers, logs, the database's files, clones and temporary files. */
async function isAnywhere(secret) {
  const routes = [
    '/v1/jobs/{oid}',
    'C/code/repos',
    'C/code/status',
    '/v1/hive/cloudsec_provider/{oid}',
    '/v1/hive/secret/{oid}',
  ];
  const answers = await Promise.all(routes.map(async (route) => JSON.stringify(await farm.call(route))));
  const places = [
    ...answers,
    farm.server.stderr,
    ...contentsUnder(farm.dataDir),
    ...contentsUnder(temporary),
  ];
  return places.some((place) => place.includes(secret));
}

describeWith(['openssl'], 'over HTTP', () => {
  test('a token from the secret hive, or given inline with a user, opens a private repository', async () => {
    expect(await farm.addRepo('acme/private', secure.url('shop'), WITH_TOKEN)).toMatchObject(SCANNED);
    expect(
      await farm.addRepo('acme/inline', secure.url('shop'), { credentials: `robot:${TOKEN}\r\n` }),
    ).toMatchObject(SCANNED);
    expect(secure.requests.at(-1).login).toBe(`robot:${TOKEN}`);
  });

  test('an unchanged head downloads nothing, even after a mistyped ref', async () => {
    await farm.rescan('acme/private', 'mistyped');
    secure.requests.length = 0;
    expect((await farm.rescan('acme/private')).state).toBe('succeeded');
    expect(secure.requests.filter(({ isFetch }) => isFetch)).toEqual([]);
  });

  test.each([
    ['a wrong token', { credentials: 'dummy-wrong' }, 'shop', /fetch_failed.*refused the credentials/],
    ['a missing secret', { credentials: 'hive://secret/absent' }, 'shop', /secret_not_found/],
    ['a missing repository', WITH_TOKEN, 'absent', /fetch_failed.*no repository/],
  ])('%s fails at once, with its cause', async (name, record, folder, cause) => {
    const repository = await farm.addRepo(`acme/${name.replaceAll(' ', '-')}`, secure.url(folder), record);
    expect([repository.last_error, await attemptsFor(repository)]).toEqual([
      expect.stringMatching(cause),
      [1],
    ]);
  });

  test('a certificate that is not trusted gets no request', async () => {
    const stranger = await startGitHost({ tls: true });
    const repository = await farm.addRepo('acme/stranger', stranger.url('shop'), WITH_TOKEN);
    expect([repository.last_error, stranger.requests]).toEqual([expect.stringContaining('certificate'), []]);
  });

  test('a server error is retried, and what the server says is not repeated', async () => {
    secure.intercept = ({ login }, response) => {
      if (!login) return false;
      secure.intercept = undefined;
      return response.writeHead(503, { 'content-type': 'text/plain' }).end(`down, dear ${login}\n`);
    };
    const repository = await farm.addRepo('acme/flaky', secure.url('shop'), WITH_TOKEN);
    expect([repository, await attemptsFor(repository)]).toMatchObject([SCANNED, [2]]);
  });

  test("a repository's name does not make a server error look lasting", async () => {
    plain.commit('certificate-not-found', FILES);
    plain.intercept = (_seen, response) => {
      plain.intercept = undefined;
      return response.writeHead(503).end();
    };
    expect(await farm.addRepo('acme/named', plain.url('certificate-not-found'))).toMatchObject(SCANNED);
  });

  test('a web page is not taken for an empty repository, though a real one is', async () => {
    plain.intercept = (_seen, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Down for maintenance</p>');
    const jobId = await farm.queueScan('acme/named');
    await expect.poll(async () => (await farm.job(jobId)).error, { timeout: 30_000 }).toContain('web page');
    expect((await farm.repo('acme/named')).open_findings).toBe(1);
    plain.intercept = undefined;
    await farm.finished(jobId);

    git(plain.commit('certificate-not-found', {}), 'update-ref', '-d', 'refs/heads/main');
    expect((await farm.rescan('acme/named')).error).toContain('had commits');
    expect(await farm.addRepo('acme/unborn', plain.url('certificate-not-found'))).toMatchObject({
      scan_status: 'scanned',
      commit: null,
    });
  });

  test("a connection's metadata names a missing secret until it is there", async () => {
    const lastError = async () =>
      (await farm.call('/v1/hive/cloudsec_provider/{oid}/acme-early/mtd')).sys_mtd.last_error;
    await farm.addRepo('acme/early', secure.url('shop'), { credentials: 'hive://secret/later' });
    expect(await lastError()).toContain('secret_not_found');
    await farm.save('secret', 'later', { secret: TOKEN });
    expect([(await farm.rescan('acme/early')).state, await lastError()]).toEqual(['succeeded', null]);
  });

  function redirecting(from, target) {
    from.intercept = ({ url, login }, response) => {
      if (!url.startsWith('/moved')) return false;
      if (!login) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
      return response.writeHead(301, { location: target + url.slice('/moved'.length) }).end();
    };
    return from.url('moved');
  }

  test('a redirect on the same host is followed', async () => {
    secure.intercept = ({ url }, response) =>
      url.startsWith('/old') && response.writeHead(301, { location: url.replace('/old', '/shop') }).end();
    expect(await farm.addRepo('acme/old', secure.url('old'), WITH_TOKEN)).toMatchObject(SCANNED);
  });

  test('a redirect to another host takes no token along', async () => {
    const other = await startGitHost({ token: 'dummy-other' });
    await farm.addRepo('acme/lured', redirecting(plain, other.url('shop')), WITH_TOKEN);
    expect(other.requests.length).toBeGreaterThan(0);
    expect(other.requests.filter(({ login }) => login)).toEqual([]);
  });

  // Only Linux answers on the whole loopback range.
  test.runIf(process.platform === 'linux')(
    'a redirect cannot reach an address that is not allowed',
    async () => {
      const forbidden = await startGitHost({ address: '127.0.0.2' });
      const repository = await farm.addRepo(
        'acme/inward',
        redirecting(plain, forbidden.url('shop')),
        WITH_TOKEN,
      );
      expect([repository.last_error_code, forbidden.requests]).toEqual(['address_not_allowed', []]);
    },
  );

  test('a repository over the download limit is refused', async () => {
    plain.commit('large', { 'noise.bin': randomBytes(2 * 2 ** 20) });
    const repository = await farm.addRepo('acme/large', plain.url('large'));
    expect([repository.last_error_code, await attemptsFor(repository)]).toEqual(['source_too_large', [1]]);
  });

  test('cancelling a scan ends its fetch and stores nothing', async () => {
    plain.commit('slow', FILES);
    const hold = plain.holdNextFetch();
    await farm.listRepo('acme/slow', plain.url('slow'));
    await hold.reached;
    const [job] = await farm.jobs('state=running&kind=code.scan');
    expect((await farm.call(`/v1/jobs/{oid}/${job.id}/cancel`, undefined, 'POST')).job.state).toBe(
      'cancelled',
    );
    await expect
      .poll(() => fs.readdirSync(path.join(farm.dataDir, 'clones', farm.oid, 'in-use')), { timeout: 30_000 })
      .toEqual([]);
    expect(await farm.repo('acme/slow')).toMatchObject({ scan_status: 'unknown', last_error: null });
  });

  test('the token is in no answer, log or file', async () => {
    expect(await refusalOf(secure.url('shop').replace('//', `//me:${TOKEN}@`))).toEqual([
      400,
      'invalid_url',
      expect.not.stringContaining(TOKEN),
    ]);
    expect([await isAnywhere('acme/private'), await isAnywhere(TOKEN)]).toEqual([true, false]);
  });
});

describe('a URL or ref', () => {
  test.each([
    '--upload-pack=true',
    'ext::true',
    'fd::0',
    'git://127.0.0.1/shop',
    'ssh://-oProxyCommand=true/shop',
    '-oProxyCommand=true:shop',
    'git@127.0.0.1:-shop',
    'git@127.0.0.1:shop;true',
    'https://127.0.0.1/a\nb',
    'https://127.0.0.1\\@127.0.0.2/shop',
    'relative/path',
  ])('%j is refused as a URL', async (url) => {
    expect((await refusalOf(url)).slice(0, 2)).toEqual([400, 'invalid_url']);
  });

  test.each([
    'https://127.0.0.2/a',
    'https://2130706434/a',
    'https://[::ffff:127.0.0.2]/a',
    'git@127.0.0.2:a',
    'git@0x7f.2:a',
  ])('%s is refused as an address', async (url) => {
    expect((await refusalOf(url)).slice(0, 2)).toEqual([400, 'address_not_allowed']);
  });

  test.each([
    '--upload-pack=true',
    '-b',
    '+main',
    'main:other',
    'refs/*',
    'a..b',
    'main@{1}',
    'a b',
    '^main',
  ])('%j is refused as a ref', async (ref) => {
    expect(await farm.request('C/code/scan', { repo: 'acme/private', ref })).toMatchObject({
      status: 400,
      body: { parameter: 'ref' },
    });
  });
});

describe('a local repository', () => {
  test('cannot lie outside the allowed folder, by path, link or pointer', async () => {
    const outside = commit(FILES);
    fs.symlinkSync(outside, path.join(local, 'link'));
    for (const url of [outside, `${local}/../${path.basename(outside)}`, `${local}/link`, `${local}-twin`]) {
      expect((await refusalOf(`file://${url}`)).slice(0, 2)).toEqual([400, 'address_not_allowed']);
    }
    writeFiles({ 'pointer/.git': `gitdir: ${outside}/.git\n` }, local);
    expect((await farm.addRepo('acme/pointer', `file://${local}/pointer`)).last_error_code).toBe(
      'address_not_allowed',
    );
    git(local, 'clone', '-q', '--shared', outside, 'borrower');
    expect((await farm.addRepo('acme/borrower', `file://${local}/borrower`)).last_error).toContain(
      'borrows objects',
    );
  });

  test('runs none of its hooks or configured commands', async () => {
    const [folder, marker] = [
      commit({ ...FILES, '.gitattributes': '* filter=run diff=run' }, path.join(local, 'a trap')),
      path.join(scratchFolder(), 'ran'),
    ];
    for (const key of [
      'uploadpack.packObjectsHook',
      'core.fsmonitor',
      'filter.run.smudge',
      'diff.run.textconv',
      'core.alternateRefsCommand',
    ]) {
      git(folder, 'config', key, `touch ${marker}`);
    }
    expect(await farm.addRepo('acme/trap', `file://${folder}`)).toMatchObject(SCANNED);
    expect(fs.existsSync(marker)).toBe(false);
  });
});

describeWith(['sshd', 'ssh', 'ssh-keygen'], 'over SSH', () => {
  let key, server, url;
  beforeAll(async () => {
    key = sshKeyPair();
    server = await startSshd(key);
    url = server.url(commit(FILES));
  });

  test('a private key opens the repository, and is left nowhere', async () => {
    expect(
      await farm.addRepo('acme/ssh', url, { credentials: key.privateKey.replaceAll('\n', '\r\n') }),
    ).toMatchObject(SCANNED);
    expect(await isAnywhere(key.privateKey.split('\n')[3])).toBe(false);
  });

  test('another key, or none, is refused', async () => {
    expect(
      (await farm.addRepo('acme/ssh-wrong', url, { credentials: sshKeyPair().privateKey })).last_error,
    ).toContain('refused the SSH key');
    expect((await farm.addRepo('acme/ssh-none', url)).last_error_code).toBe('invalid_credentials');
  });

  test('the host must show the pinned key', async () => {
    const pinning = ({ publicKey }) => ({
      credentials: key.privateKey,
      known_hosts: `[127.0.0.1]:${server.port} ${publicKey}`,
    });
    expect(await farm.addRepo('acme/ssh-pinned', url, pinning(server.hostKey))).toMatchObject(SCANNED);
    expect((await farm.addRepo('acme/ssh-spoofed', url, pinning(sshKeyPair()))).last_error).toContain(
      'unknown or has changed',
    );
  });
});
