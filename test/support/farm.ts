import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { atEnd, scratchFolder, until } from './scratch.js';

export const PROJECT = path.resolve(import.meta.dirname, '../..');
const NOWHERE = 'http://127.0.0.1:1';

/** Nothing of the machine's settings, and no address beyond loopback. */
export function testEnvironment(overrides = {}) {
  return {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    SCANFARM_OFFLINE: '1',
    SCANFARM_OSV_URL: NOWHERE,
    SCANFARM_KEV_URL: NOWHERE,
    SCANFARM_EPSS_URL: NOWHERE,
    SCANFARM_EOL_URL: NOWHERE,
    ...overrides,
  };
}

/** Starts the built command line in its own process group. */
export function launch(args, env = {}, { bin = path.join(PROJECT, 'bin/scanfarm.js'), cwd } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { env: testEnvironment(env), cwd, detached: true });
  const running = {
    stdout: '',
    stderr: '',
    stdin: child.stdin,
    ended: once(child, 'close').then(([status]) => status),
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal(name) {
      if (running.isRunning()) process.kill(-Number(child.pid), name);
    },
    async end(name = 'SIGKILL') {
      running.signal(name);
      return running.ended;
    },
    /** Waits until the process has printed something. */
    says: (pattern) =>
      until(() => {
        if (child.exitCode !== null) throw new Error(`scanfarm ended early: ${running.stderr}`);
        return pattern.exec(running.stdout);
      }),
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (running.stderr += text));
  atEnd(() => running.end());
  return running;
}

export async function cli(args, env, options) {
  const running = launch(args, env, options);
  running.stdin.end(options?.input);
  return { status: await running.ended, stdout: running.stdout, stderr: running.stderr };
}

/** The API as one key sees it. A path may start with `C/` for cloudsec, and may hold `{oid}`. */
export async function connect({ url, oid, secret }) {
  const exchange = await fetch(`${url}/jwt`, { method: 'POST', body: new URLSearchParams({ oid, secret }) });
  const { jwt } = await exchange.json();

  async function request(route, body, method = body ? 'POST' : 'GET') {
    const address = url + route.replace(/^C\//, '/v1/cloudsec/{oid}/').replace('{oid}', oid);
    const isForm = body instanceof URLSearchParams;
    const headers = {
      authorization: `Bearer ${jwt}`,
      ...(!isForm && { 'content-type': 'application/json' }),
    };
    const response = await fetch(address, { method, headers, body: isForm ? body : JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  }
  async function call(route, body, method) {
    const answer = await request(route, body, method);
    if (answer.status !== 200) throw new Error(`${route}: ${answer.status} ${answer.body.error}`);
    return answer.body;
  }

  const api = {
    url,
    oid,
    secret,
    jwt,
    request,
    call,
    job: async (id) => (await call(`/v1/jobs/{oid}/${id}`)).job,
    jobs: async (search = '') => (await call(`/v1/jobs/{oid}?limit=1000&${search}`)).jobs,
    finished: (id) => until(() => api.job(id).then((job) => job.finished_at && job)),
    idle: () => until(async () => (await api.jobs()).every((job) => job.finished_at)),
    save: (hive, name, data, rest) => call(`/v1/hive/${hive}/{oid}/${name}/data`, { data, ...rest }),
    listRepo: (repo, address, rest) =>
      api.save('cloudsec_provider', repo.replace('/', '-'), {
        provider_type: 'git',
        repositories: [{ repo, url: address }],
        ...rest,
      }),
    /** Lists the repository and waits for its first scan. */
    async addRepo(repo, address, rest) {
      await api.listRepo(repo, address, rest);
      await api.idle();
      return api.repo(repo);
    },
    repo: async (repo) => (await call(`C/code/repos?q=${repo}`)).repos.find((each) => each.repo === repo),
    queueScan: async (repo, ref) => (await call('C/code/scan', { repo, ref })).job_id,
    rescan: async (repo, ref) => api.finished(await api.queueScan(repo, ref)),
    findings: async (search = '') => (await call(`C/findings?limit=1000&${search}`)).findings,
  };
  return api;
}

/** Runs `scanfarm serve` or `api`, and connects as the owner. */
export async function startFarm(env = {}, { command = 'serve', dataDir = scratchFolder(), ...options } = {}) {
  const server = launch([command, '--port', '0', '--data-dir', dataDir], env, options);
  const [, url] = await server.says(/listening on (\S+)/);
  const credentials = JSON.parse(fs.readFileSync(path.join(dataDir, 'credentials.json'), 'utf8'));
  return { ...(await connect({ ...credentials, url })), server, dataDir };
}

export async function startWorker(env, dataDir, ...flags) {
  const worker = launch(['worker', '--data-dir', dataDir, ...flags], env);
  await worker.says(/is working/);
  return worker;
}

export const idsOf = (findings) =>
  findings.map((finding) => finding.finding_id).sort((a, b) => a.localeCompare(b));
export const rulesOf = (findings) =>
  findings.map((finding) => finding.rule_id).sort((a, b) => a.localeCompare(b));
