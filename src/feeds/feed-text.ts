import { gunzipSync } from 'node:zlib';
import type { z } from 'zod';
import { decodeText } from '../../engines/core/text.js';
import { Failure } from '../platform/errors.js';

export const MAX_FEED_FILE = 128 * 1024 * 1024;

export function badFeed(name: string, cause: string): Failure {
  return new Failure('invalid_feed', `${name}: ${cause}; nothing was changed`);
}

/** The text of a feed file, gzipped or not, however it was saved. */
export function feedText(name: string, bytes: Uint8Array): string {
  let plain = bytes;
  try {
    if (bytes[0] === 0x1f && bytes[1] === 0x8b) plain = gunzipSync(bytes, { maxOutputLength: MAX_FEED_FILE });
  } catch {
    throw badFeed(name, 'the gzip data is damaged or too large');
  }
  const text = decodeText(plain);
  if (text === undefined) throw badFeed(name, 'it holds binary data, not text');
  return text;
}

export function feedJson(name: string, bytes: Uint8Array): unknown {
  const text = feedText(name, bytes);
  try {
    return JSON.parse(text);
  } catch {
    throw badFeed(name, 'it is not valid JSON');
  }
}

export function feedShape<Shape>(name: string, schema: z.ZodType<Shape>, data: unknown): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw badFeed(name, `${issue?.path.join('.') || 'the top level'}: ${issue?.message ?? 'invalid'}`);
}
