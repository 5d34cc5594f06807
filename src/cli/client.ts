import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type Credentials, credentialsPath, readCredentials } from '../platform/credentials-file.js';
import { MINUTE } from '../platform/duration.js';
import { Failure } from '../platform/errors.js';
import { jobAnswer } from '../platform/jobs/routes.js';
import { errorBody } from '../platform/server/api.js';
import { readSettings } from '../platform/settings.js';
import { withProgress } from './terminal.js';

export type Job = z.output<typeof jobAnswer>;
export interface ClientOptions {
  dataDir?: string;
}

/** How long `--wait` outlasts a farm that is restarting. */
const OUTAGE_PATIENCE = MINUTE;
const page = z.looseObject({ next_cursor: z.string() });

/** The farm's API, as the key in the credentials file. `{oid}` in a path is filled in. */
export class FarmClient {
  #token: string | undefined;

  constructor(readonly credentials: Credentials) {}

  static async open({ dataDir }: ClientOptions): Promise<FarmClient> {
    const folder = readSettings(process.env, { SCANFARM_DATA_DIR: dataDir }).SCANFARM_DATA_DIR;
    const credentials = await readCredentials(folder);
    if (credentials) return new FarmClient(credentials);
    throw new Failure(
      'no_farm',
      `there is no ${credentialsPath(folder)}; run \`scanfarm serve\`, or give its --data-dir`,
    );
  }

  /** GET, or POST when there is a body. */
  async call<Answer>(path: string, schema: z.ZodType<Answer>, body?: object): Promise<Answer> {
    const { oid, secret } = this.credentials;
    const hadToken = this.#token !== undefined;
    this.#token ??= z.object({ jwt: z.string() }).parse(await this.#request('/jwt', { oid, secret })).jwt;
    try {
      return schema.parse(await this.#request(path.replace('{oid}', oid), body));
    } catch (error) {
      if (!hadToken || !(error instanceof Failure) || error.code !== 'unauthorized') throw error;
      this.#token = undefined;
      return this.call(path, schema, body);
    }
  }

  /** Follows `next_cursor` to the end, or until there are `most` items. */
  async list<Item>(
    path: string,
    field: string,
    item: z.ZodType<Item>,
    query: [string, string][],
    most: number = Infinity,
  ): Promise<Item[]> {
    const items: Item[] = [];
    let cursor = '';
    do {
      const limit = String(Math.min(1000, most - items.length));
      const search = new URLSearchParams([...query, ['limit', limit], ['cursor', cursor]]);
      const answer = await this.call(`${path}?${search.toString()}`, page);
      items.push(...z.array(item).parse(answer[field]));
      cursor = answer.next_cursor;
    } while (cursor !== '' && items.length < most);
    return items;
  }

  /** Shows the job's progress until it ends. Throws unless it succeeded. */
  async waitFor(jobPath: string): Promise<Job> {
    const job = await withProgress(async ({ signal, report }) => {
      for (let answeredAt = Date.now(), pause = 50; ; pause = Math.min(pause * 1.2, 500)) {
        try {
          const { job: current } = await this.call(jobPath, z.object({ job: jobAnswer }));
          if (current.finished_at) return current;
          answeredAt = Date.now();
          report(
            current.state === 'running' ? (current.progress ?? { phase: 'starting' }) : { phase: 'queued' },
          );
        } catch (error) {
          if (!(error instanceof Failure && error.passing) || Date.now() - answeredAt > OUTAGE_PATIENCE)
            throw error;
        }
        await sleep(pause, undefined, { signal });
      }
    });
    if (job.state === 'succeeded') return job;
    const cause = job.state === 'failed' ? job.error?.replace(/^\w+: /, '') : undefined;
    throw new Failure(job.error_code ?? job.state, cause ?? `the job ${job.id} was cancelled`);
  }

  async #request(path: string, body: object | undefined): Promise<unknown> {
    const { url } = this.credentials;
    const headers = { authorization: `Bearer ${this.#token ?? ''}`, 'content-type': 'application/json' };
    const content = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    let response: Response;
    let answer: unknown;
    try {
      response = await fetch(url + path, {
        headers,
        redirect: 'error',
        signal: AbortSignal.timeout(2 * MINUTE),
        ...content,
      });
      answer = await response.json();
    } catch {
      throw new Failure('farm_unreachable', `no farm answers at ${url}; start it with \`scanfarm serve\``, {
        passing: true,
      });
    }
    if (response.ok) return answer;
    const {
      error,
      error_code: code,
      retryable,
    } = errorBody.catch({ error: `it answered ${response.status}` }).parse(answer);
    throw new Failure(code ?? 'request_refused', error, { passing: retryable });
  }
}
