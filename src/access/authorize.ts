import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '../platform/errors.js';
import type { Platform } from '../platform/platform.js';
import { ALL_PERMISSIONS, CLOUD_SECURITY, findKeyById, type Key } from './store.js';
import { readToken } from './tokens.js';

const pathParameters = z.record(z.string(), z.string()).catch({});

function holds(key: Key, permission: string): boolean {
  if (permission.startsWith('farm.')) return key.is_operator;
  return key.permissions.includes(ALL_PERMISSIONS) || key.permissions.includes(permission);
}

async function authenticate({ sql, vault }: Platform, header: string | undefined): Promise<Key> {
  const token = /^bearer +(\S+)$/i.exec(header ?? '')?.[1];
  if (!token)
    throw new Refusal(401, 'unauthorized', 'send a token from /jwt as "Authorization: Bearer <token>"');
  const claims = await readToken(vault, token);
  const key = claims && (await findKeyById(sql, claims.oid, claims.sub));
  if (!key)
    throw new Refusal(401, 'unauthorized', 'the token is invalid or has expired; get a new one from /jwt');
  return key;
}

/** Checks the token, that the path's organization is the token's own, the subscription and the permission. */
export async function authorize(
  platform: Platform,
  request: FastifyRequest,
  template: string,
): Promise<void> {
  const key = await authenticate(platform, request.headers.authorization);
  const params = pathParameters.parse({ ...Object(request.params) });
  const permission = template.replace(/\{(\w+)\}/, (_whole, name: string) => params[name] ?? '');
  const isCloudSecurity = request.routeOptions.url?.startsWith('/v1/cloudsec/');
  const status = isCloudSecurity ? 403 : 401;

  if ((params.oid !== undefined && params.oid !== key.oid) || !holds(key, permission)) {
    throw new Refusal(status, 'missing_permission', `the token lacks the permission ${permission} here`);
  }
  if (isCloudSecurity && !key.subscriptions.includes(CLOUD_SECURITY)) {
    throw new Refusal(403, 'missing_subscription', `${permission} needs a subscription to ${CLOUD_SECURITY}`);
  }
  request.principal = { oid: key.oid, name: key.name, may: (other) => holds(key, other) };
}
