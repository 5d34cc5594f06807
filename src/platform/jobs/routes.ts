import { z } from 'zod';
import { nextCursor, pageQuery } from '../database/paging.js';
import type { Platform } from '../platform.js';
import { type Api, oidParams, time } from '../server/api.js';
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
      config: { permission: 'job.get' },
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
      const [page, cursor] = await listJobs(sql, request.params.oid, request.query);
      return { jobs: page, next_cursor: cursor };
    },
  );

  api.get(
    '/v1/jobs/:oid/:job_id',
    { config: { permission: 'job.get' }, schema: { summary: 'Read a job', params, response } },
    async ({ params: { oid, job_id: id } }) => ({ job: await jobs.get(oid, id) }),
  );

  api.post(
    '/v1/jobs/:oid/:job_id/cancel',
    {
      config: { permission: 'job.set' },
      schema: { summary: 'Cancel a queued or running job', params, response },
    },
    async ({ params: { oid, job_id: id } }) => ({ job: await jobs.cancel(oid, id) }),
  );

  api.post(
    '/v1/jobs/:oid/:job_id/retry',
    {
      config: { permission: 'job.set' },
      schema: { summary: 'Run a failed or cancelled job again', params, response },
    },
    async ({ params: { oid, job_id: id } }) => ({ job: await jobs.retry(oid, id) }),
  );
}
