import { z } from 'zod';
import { Refusal } from '../errors.js';

export const FORM_OR_JSON = ['application/json', 'application/x-www-form-urlencoded'];

interface Fields<Shape extends z.ZodRawShape> {
  /** The part of a route's schema that declares them. */
  schema: { consumes: string[]; querystring: z.ZodType<object>; body: z.ZodType<object | null | undefined> };
  of(request: { query: object; body: object | null | undefined }): z.output<z.ZodObject<Shape>>;
}

/** Fields that may come in the query, a form or JSON. Their schemas must not transform or have defaults. */
export function fieldsAnywhere<Shape extends z.ZodRawShape>(shape: Shape): Fields<Shape> {
  const whole = z.strictObject(shape);
  const some = whole.partial();
  return {
    schema: { consumes: FORM_OR_JSON, querystring: some, body: some.nullish() },
    of({ query, body }) {
      const result = whole.safeParse({ ...query, ...body });
      if (result.success) return result.data;
      const name = String(result.error.issues[0]?.path[0]);
      throw new Refusal(400, 'invalid_request', `${name}: give it in the query or the body`, name);
    },
  };
}
