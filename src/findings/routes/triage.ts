import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { SECOND } from '../../platform/duration.js';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { type Api, LAST_SECOND, oidParams, ok, principalOf, scopeOf } from '../../platform/server/api.js';
import { DISPOSITION_KINDS } from '../finding.js';
import { assigning, type Decision, deciding, type Edit, linking, triage } from '../triage.js';
import { BASE, noSuchFinding } from './view.js';

export const MAX_BULK = 500;

const resolution = z.strictObject({
  kind: z.enum([...DISPOSITION_KINDS, 'open']),
  reason: z.string().max(4096).nullish(),
  expires_at: z
    .number()
    .min(0)
    .max(LAST_SECOND, 'must be Unix seconds, not milliseconds')
    .nullish()
    .describe('Unix seconds. It counts only with `accepted`; 0 is never.'),
});

const bulk = z.strictObject({
  finding_ids: z.array(z.string().max(100)).min(1).max(MAX_BULK, `must hold at most ${MAX_BULK} ids`),
  resolution: resolution.extend({
    kind: z.enum(
      DISPOSITION_KINDS,
      'must be mitigated, accepted or false_positive; reopen findings one at a time',
    ),
  }),
});

export const bulkAnswer = ok.extend({
  updated: z.number().describe('How many findings have the disposition now.'),
  not_found: z.array(z.string()),
});

function decisionOf({ kind, reason, expires_at: seconds }: z.infer<typeof resolution>, now: Date): Decision {
  const expiresAt = kind === 'accepted' && seconds ? new Date(seconds * SECOND) : null;
  if (expiresAt && expiresAt <= now)
    throw new Refusal(
      400,
      'invalid_request',
      'resolution.expires_at: has passed already',
      'resolution.expires_at',
    );
  return { kind, reason: reason ?? '', expiresAt };
}

export function triageRoutes(api: Api, platform: Platform): void {
  const config = {
    permission: 'cloudsec.set',
    segmented: true,
    audit: ['finding_ids', 'resolution', 'owner', 'ticket'],
  };
  const params = oidParams.extend({ finding_id: z.string() });
  const response = { 200: ok };
  const url = `${BASE}/findings/:finding_id`;

  async function editOne(
    request: Pick<FastifyRequest, 'principal'> & { params: { finding_id: string } },
    edit: Edit,
  ): Promise<{ ok: true }> {
    const found = await triage(platform, scopeOf(request), [request.params.finding_id], edit);
    if (found.length === 0) throw noSuchFinding();
    return { ok: true };
  }

  api.post(
    `${url}/status`,
    {
      config,
      schema: {
        summary: 'Disposition or reopen a finding',
        params,
        body: z.strictObject({ resolution }),
        response,
      },
    },
    (request) =>
      editOne(
        request,
        deciding(decisionOf(request.body.resolution, platform.clock()), principalOf(request).name),
      ),
  );

  api.post(
    `${BASE}/findings/bulk/status`,
    {
      config,
      schema: {
        summary: 'Disposition many findings at once',
        params: oidParams,
        body: bulk,
        response: { 200: bulkAnswer },
      },
    },
    async (request) => {
      const ids = [...new Set(request.body.finding_ids)];
      const edit = deciding(decisionOf(request.body.resolution, platform.clock()), principalOf(request).name);
      const found = await triage(platform, scopeOf(request), ids, edit);
      return { ok: true as const, updated: found.length, not_found: ids.filter((id) => !found.includes(id)) };
    },
  );

  api.post(
    `${url}/owner`,
    {
      config,
      schema: {
        summary: 'Assign a finding; an empty owner clears',
        params,
        body: z.strictObject({ owner: z.string().max(320) }),
        response,
      },
    },
    (request) => editOne(request, assigning(request.body.owner, principalOf(request).name)),
  );

  api.post(
    `${url}/ticket`,
    {
      config,
      schema: {
        summary: 'Link a ticket; an empty one clears',
        params,
        body: z.strictObject({ ticket: z.string().max(2048) }),
        response,
      },
    },
    (request) => editOne(request, linking(request.body.ticket)),
  );
}
