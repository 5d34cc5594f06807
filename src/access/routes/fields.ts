import { z } from 'zod';
import { isListable } from '../../platform/server/api.js';

/** A name that people read. */
export const label = z
  .string()
  .min(1)
  .max(200)
  .refine((text) => !/\p{Control}/u.test(text), 'must hold no control character')
  .refine(isListable, 'is reserved');

export const permissionList = z
  .union([z.string().max(10_000), z.array(z.string().max(100)).max(200)])
  .describe('Permissions, as a list or separated by commas. `*` is all within the organization.');
