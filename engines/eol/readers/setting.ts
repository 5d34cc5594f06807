import { z } from 'zod';

/** A fraction without quotes has lost its digits, since 3.10 is 3.1, so it becomes a text that is no version. */
export const version = z.union([z.string(), z.int().transform(String), z.number().transform(() => '?')]);

function valueAt(data: unknown, keys: string[]): unknown {
  let value = data;
  for (const key of keys) value = z.record(z.string(), z.unknown()).safeParse(value).data?.[key];
  return value;
}

/** The text under these keys. Manifests hold every shape under other keys, and none of that matters here. */
export function settingAt(data: unknown, keys: string[]): string | undefined {
  return version.safeParse(valueAt(data, keys)).data;
}
