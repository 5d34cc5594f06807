import type { FastifyRequest } from 'fastify';
import { Refusal } from '../../platform/errors.js';
import type { Platform } from '../../platform/platform.js';
import { scopeOf } from '../../platform/server/api.js';
import type { View } from '../reads/filters.js';

export const BASE = '/v1/cloudsec/:oid';
export const READING = { permission: 'cloudsec.get', segmented: true };

export function viewOf({ sql, clock }: Platform, request: Pick<FastifyRequest, 'principal'>): View {
  return { sql, scope: scopeOf(request), now: clock() };
}

export function noSuchFinding(): Refusal {
  return new Refusal(404, 'finding_not_found', 'there is no such finding');
}
