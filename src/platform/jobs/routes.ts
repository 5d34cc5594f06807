import { z } from 'zod';
import { nextCursor, pageQuery } from '../database/paging.js';
import type { Platform } from '../platform.js';
import { type Api, oidParams, scopeOf, time } from '../server/api.js';
import { JOB_STATES, listJobs } from './store.js';

export const jobAnswer = z
  .object({
    id: z.string(),
    kind: z.string(),
    queue: z.string(),
    subject: z.string(),
    state: z.enum(JOB_STATES),
    attempts: z.number(),
    progress: z
      .object({ phase: z.string(), done: z.number().optional(), total: z.number().optional() })
      .nullable(),
    error: z.string().nullable().describe('Why the last attempt failed.'),
    error_code: z.string().nullable(),
    result: z.record(z.string(), z.unknown()).nullable(),
    created_at: time,
    started_at: time.nullable(),
    finished_at: time.nullable(),
  })
  .meta({ id: 'Job' });

export function jobRoutes(api: Api, { sql, jobs }: Platform): void {
  const params = oidParams.extend({ job_id: z.string() });
  const response = { 200: z.object({ job: jobAnswer }) };

  api.get(
    '/v1/jobs/:oid',
    {
      config: { permission: 'job.get', segmented: true },
      schema: {
        summary: 'List jobs, newest first',
        params: oidParams,
        querystring: z.strictObject({
          state: z.enum(JOB_STATES).optional(),
          kind: z.string().optional(),
          subject: z.string().optional(),
          ...pageQuery,
        }),
        response: { 200: z.object({ jobs: z.array(jobAnswer), next_cursor: nextCursor }) },
      },
    },
    async (request) => {
      const [page, cursor] = await listJobs(sql, scopeOf(request), request.query);
      return { jobs: page, next_cursor: cursor };
    },
  );

  api.get(
    '/v1/jobs/:oid/:job_id',
    {
      config: { permission: 'job.get', segmented: true },
      schema: { summary: 'Read a job', params, response },
    },
    async (request) => ({ job: await jobs.get(scopeOf(request), request.params.job_id) }),
  );

  api.post(
    '/v1/jobs/:oid/:job_id/cancel',
    {
      config: { permission: 'job.set', segmented: true },
      schema: { summary: 'Cancel a queued or running job', params, response },
    },
    async (request) => ({ job: await jobs.cancel(scopeOf(request), request.params.job_id) }),
  );

  api.post(
    '/v1/jobs/:oid/:job_id/retry',
    {
      config: { permission: 'job.set', segmented: true },
      schema: { summary: 'Run a failed or cancelled job again', params, response },
    },
    async (request) => ({ job: await jobs.retry(scopeOf(request), request.params.job_id) }),
  );
}
