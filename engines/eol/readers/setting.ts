import { z } from 'zod';

function valueAt(data: unknown, keys: string[]): unknown {
  let value = data;
  for (const key of keys) value = z.record(z.string(), z.unknown()).safeParse(value).data?.[key];
  return value;
}

/** The text under these keys. Manifests hold every shape under other keys, and none of that matters here. */
export function settingAt(data: unknown, keys: string[]): string | undefined {
  const value = valueAt(data, keys);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
