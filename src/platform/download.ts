import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher, Response } from 'undici';
import { MINUTE, SECOND } from './duration.js';
import { Failure, messageOf } from './errors.js';
import { VERSION } from './installation.js';

const TRIES = 3;
const MAX_PAUSE = 30 * SECOND;
let dispatcher: Dispatcher | undefined;

export interface Download {
  etag?: string;
  body: AsyncIterable<Uint8Array>;
}

export interface DownloadOptions {
  maxBytes: number;
  signal: AbortSignal;
  /** The tag of the copy that we hold. */
  etag?: string;
}

export function withoutCredentials(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function failure(url: string, cause: string, passing: boolean, code: string = 'download_failed'): Failure {
  return new Failure(code, `${withoutCredentials(url)} ${cause}`, { passing });
}

function causeOf(error: unknown): string {
  return messageOf(error instanceof Error && error.cause ? error.cause : error);
}

async function request(url: string, { signal, etag }: DownloadOptions): Promise<Response> {
  const undici = await import('undici');
  dispatcher ??= new undici.EnvHttpProxyAgent({ headersTimeout: MINUTE, bodyTimeout: MINUTE });
  const target = new URL(url);
  const headers: Record<string, string> = { 'user-agent': `scanfarm/${VERSION}` };
  if (etag) headers['if-none-match'] = etag;
  if (target.username) {
    const login = decodeURIComponent(`${target.username}:${target.password}`);
    headers.authorization = `Basic ${Buffer.from(login).toString('base64')}`;
    [target.username, target.password] = ['', ''];
  }
  try {
    return await undici.fetch(target, { headers, signal, dispatcher });
  } catch (error) {
    signal.throwIfAborted();
    throw failure(url, `could not be reached (${causeOf(error)})`, true);
  }
}

async function* bounded(
  url: string,
  response: Response,
  options: DownloadOptions,
): AsyncIterable<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > options.maxBytes) break;
      yield chunk;
    }
  } catch (error) {
    options.signal.throwIfAborted();
    throw failure(url, `broke off (${causeOf(error)})`, true);
  }
  if (size > options.maxBytes) throw failure(url, `is larger than ${options.maxBytes} bytes`, false);
}

/**
 * Downloads from an address that the operator chose, through HTTPS_PROXY if set. Undefined when `etag` is
 * still current. Not for tenants' URLs: there is no address guard.
 */
export async function download(url: string, options: DownloadOptions): Promise<Download | undefined> {
  for (let tried = 1; ; tried += 1) {
    const response = await request(url, options);
    if (response.ok)
      return { etag: response.headers.get('etag') ?? undefined, body: bounded(url, response, options) };
    await response.body?.cancel();
    if (response.status === 304) return undefined;
    const passing = response.status === 429 || response.status >= 500;
    if (!passing || tried === TRIES) {
      throw failure(
        url,
        `answered ${response.status}`,
        passing,
        response.status === 404 ? 'not_found' : undefined,
      );
    }
    const pause = Number(response.headers.get('retry-after')) * SECOND || tried * 500;
    await sleep(Math.min(pause, MAX_PAUSE), undefined, { signal: options.signal });
  }
}

export async function downloadBytes(url: string, options: Omit<DownloadOptions, 'etag'>): Promise<Buffer> {
  const answer = await download(url, options);
  if (!answer) throw failure(url, 'answered 304 to a plain request', false);
  return buffer(answer.body);
}
