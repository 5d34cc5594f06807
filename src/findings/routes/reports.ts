import { z } from 'zod';
import { callerOf, organizationsInView, readOrganization } from '../../access/index.js';
import { HOUR } from '../../platform/duration.js';
import type { Platform } from '../../platform/platform.js';
import { countCall } from '../../platform/rate-limit.js';
import { scopeFrom } from '../../platform/scope.js';
import { ANY_TOKEN, type Api, clamped, oidParams } from '../../platform/server/api.js';
import { findingSchema } from '../finding.js';
import { changesAnswer, recentChanges } from '../reads/changes.js';
import { estateAnswer, type ReadEstate } from '../reads/estate.js';
import type { View } from '../reads/filters.js';
import { fleetAnswer, fleetOverview, fleetQuery } from '../reads/fleet.js';
import { listFindings } from '../reads/list.js';
import { postureAnswer, postureOf } from '../reads/posture.js';
import { trendAnswer, trendDays, trendOf } from '../reads/trend.js';
import { BASE, READING, viewOf } from './view.js';

const FLEET_CALLS_PER_HOUR = 120;
const SHOWN_IN_OVERVIEW = 10;

const overviewAnswer = z.object({
  ...postureAnswer.shape,
  top_issue: findingSchema.optional().describe('The riskiest open finding.'),
  top_paths: z.array(findingSchema).describe('The riskiest open attack paths. Repositories alone have none.'),
  ...estateAnswer.shape,
  trend: trendAnswer,
  recent_changes: changesAnswer,
});

const freeTierAnswer = z.object({
  is_free_tier: z.boolean(),
  sensor_quota: z.number().nullable().describe('Null is no limit.'),
  max_providers: z.number().nullable().describe('Null is no limit.'),
  enabled_providers: z.number(),
});

async function overviewOf(
  view: View,
  readEstate: ReadEstate,
  days: number,
): Promise<z.output<typeof overviewAnswer>> {
  const riskiest = { status: ['open' as const], sort: 'lc_risk' as const };
  const posture = await postureOf(view);
  const [[topIssue]] = await listFindings(view, { ...riskiest, limit: 1 });
  const [paths] = await listFindings(view, {
    ...riskiest,
    finding_class: ['toxic_combination'],
    limit: SHOWN_IN_OVERVIEW,
  });
  return {
    ...posture,
    top_issue: topIssue,
    top_paths: paths,
    ...(await readEstate(view)),
    trend: await trendOf(view, days, posture),
    recent_changes: await recentChanges(view, SHOWN_IN_OVERVIEW),
  };
}

export function reportRoutes(api: Api, platform: Platform, readEstate: ReadEstate): void {
  const { sql, clock, log } = platform;
  const [config, params] = [READING, oidParams];
  const querystring = z.strictObject({ trend_days: trendDays });

  api.get(
    `${BASE}/overview`,
    {
      config,
      schema: {
        summary: 'Risk, coverage, trend and recent changes',
        params,
        querystring,
        response: { 200: overviewAnswer },
      },
    },
    (request) => overviewOf(viewOf(platform, request), readEstate, request.query.trend_days),
  );

  api.get(
    `${BASE}/changes`,
    {
      config,
      schema: {
        summary: 'Changes to findings, newest first',
        params,
        querystring: z.strictObject({ limit: clamped(50, 1000) }),
        response: { 200: z.object({ changes: changesAnswer }) },
      },
    },
    async (request) => ({ changes: await recentChanges(viewOf(platform, request), request.query.limit) }),
  );

  api.get(
    `${BASE}/risk-trend`,
    {
      config,
      schema: {
        summary: 'Risk by day',
        params,
        querystring,
        response: { 200: z.object({ trend: trendAnswer }) },
      },
    },
    async (request) => {
      const view = viewOf(platform, request);
      return { trend: await trendOf(view, request.query.trend_days, await postureOf(view)) };
    },
  );

  api.get(
    `${BASE}/free-tier`,
    {
      config,
      schema: { summary: "The organization's plan and its use", params, response: { 200: freeTierAnswer } },
    },
    async (request) => {
      const { free_tier: plan } = await readOrganization(sql, request.params.oid);
      const { usage } = await readEstate(viewOf(platform, request));
      const limits = plan ?? { sensor_quota: null, max_providers: null };
      return { is_free_tier: plan !== null, ...limits, enabled_providers: usage.enabled_providers };
    },
  );

  api.get(
    '/v1/cloudsec/fleet/overview',
    {
      config: { permission: ANY_TOKEN, segmented: true },
      schema: {
        summary: 'Risk in each organization where the caller holds cloudsec.get',
        querystring: fleetQuery,
        response: { 200: fleetAnswer },
      },
    },
    async (request) => {
      const { bearer, segment } = callerOf(request);
      const name = `fleet ${bearer.key.uid ?? bearer.key.id}`;
      await countCall(platform, {
        name,
        calls: FLEET_CALLS_PER_HOUR,
        periodMs: HOUR,
        what: 'calls of the fleet board',
      });
      const now = clock();
      const standings = await organizationsInView(sql, request);
      const viewIn = (oid: string): View => ({ sql, scope: scopeFrom({ oid, segment }), now });
      return fleetOverview({ standings, viewOf: viewIn, readEstate, log }, request.query);
    },
  );
}
