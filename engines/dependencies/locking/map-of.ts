import { z } from 'zod';

/**
 * An object with keys of the file's choosing, as a Map, so that `constructor` is a name like any other.
 * An error never names the key, which may be a URL with a token. Absent, null and PHP's `[]` are empty.
 */
export function mapOf<Value>(schema: z.ZodType<Value>): z.ZodType<Map<string, Value>> {
  return z
    .unknown()
    .optional()
    .transform((data = null, context) => {
      const map = new Map<string, Value>();
      if (typeof data !== 'object' || (Array.isArray(data) && data.length > 0)) {
        context.addIssue({ code: 'custom', message: 'not an object' });
        return map;
      }
      for (const [key, value] of Object.entries(data ?? {})) {
        const result = schema.safeParse(value);
        if (!result.success) {
          context.addIssue({ code: 'custom', message: 'an entry has another form' });
          break;
        }
        map.set(key, result.data);
      }
      return map;
    });
}
