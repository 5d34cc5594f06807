import { z } from 'zod';
import { nextCursor } from '../platform/database/paging.js';
import { Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { type Api, oidParams } from '../platform/server/api.js';
import { findingSchema } from './finding.js';
import { findFinding, findingsQuery, listFindings } from './queries.js';

export function findingRoutes(api: Api, { sql }: Platform): void {
  const config = { permission: 'cloudsec.get' };

  api.get(
    '/v1/cloudsec/:oid/findings',
    {
      config,
      schema: {
        summary: 'List findings, riskiest first',
        params: oidParams,
        querystring: findingsQuery,
        response: { 200: z.object({ findings: z.array(findingSchema), next_cursor: nextCursor }) },
      },
    },
    async ({ params, query }) => {
      const [findings, cursor] = await listFindings(sql, params.oid, query);
      return { findings, next_cursor: cursor };
    },
  );

  api.get(
    '/v1/cloudsec/:oid/findings/:finding_id',
    {
      config,
      schema: {
        summary: 'Read a finding',
        params: oidParams.extend({ finding_id: z.string() }),
        response: { 200: z.object({ finding: findingSchema }) },
      },
    },
    async ({ params }) => {
      const finding = await findFinding(sql, params.oid, params.finding_id);
      if (!finding) throw new Refusal(404, 'finding_not_found', 'there is no such finding');
      return { finding };
    },
  );
}
