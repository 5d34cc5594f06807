import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { SCANFARM } from '../measure.js';
import { seed } from './seed.js';

/** Starts a server of ours, and waits for its first line. */
async function start(args, env) {
  const child = spawn(SCANFARM[0], [SCANFARM[1], ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  await Promise.race([
    once(child.stdout, 'data'),
    ended.then(() => Promise.reject(new Error(`scanfarm ${args[0]} ended`))),
  ]);
  return {
    peakMegabytes: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024,
    stop() {
      child.kill('SIGTERM');
      return ended;
    },
  };
}

/** An API process on a database of its own, whose one organization has so many findings. */
export async function farmWith(count, postgres, scratch) {
  const dataFolder = join(scratch, `farm-${count}`);
  const env = {
    DATABASE_URL: await postgres.newDatabase(`farm_${count}`),
    SCANFARM_DATA_DIR: dataFolder,
    SCANFARM_OFFLINE: '1',
    SCANFARM_LOG_LEVEL: 'error',
    SCANFARM_RATE_LIMIT: '1000000',
  };
  const api = await start(['api', '--port', '0'], env);
  const { url, oid, secret } = JSON.parse(readFileSync(join(dataFolder, 'credentials.json'), 'utf8'));
  const sql = new pg.Client(env.DATABASE_URL);
  await sql.connect();
  const { jwt } = await (
    await fetch(`${url}/jwt`, { method: 'POST', body: new URLSearchParams({ oid, secret }) })
  ).json();

  async function call(route, body) {
    const headers = { authorization: `Bearer ${jwt}`, 'content-type': 'application/json' };
    const response = await fetch(url + route.replace('{oid}', oid), {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }

  return {
    count,
    oid,
    sql,
    call,
    seed: () => seed(sql, oid, count),
    startWorker: () => start(['worker', '--queues', 'reprojections'], env),
    /** Saves an SLA policy, and gives the reprojection that follows, timed from the request to the job's end. */
    async applySla(sla) {
      const asked = Date.now();
      await call('/v1/hive/cloudsec_policy/{oid}/sla/data', { data: { policy_type: 'sla', sla } });
      const [{ id }] = (await call('/v1/jobs/{oid}?kind=findings.reproject&limit=1')).jobs;
      for (; ; await sleep(250)) {
        const { job } = await call(`/v1/jobs/{oid}/${id}`);
        if (job.state === 'succeeded')
          return { ...job.result, seconds: (Date.parse(job.finished_at) - asked) / 1000 };
        if (job.finished_at) throw new Error(`the reprojection failed: ${job.error}`);
      }
    },
    stop: () => Promise.all([api.stop(), sql.end()]),
  };
}
