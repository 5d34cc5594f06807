import { z } from 'zod';

/** A release line of a product, such as Python 3.12. */
export interface Cycle {
  name: string;
  /** Its first word, in lower case, as tags spell it. */
  codename?: string;
  /** The day that support ends, as YYYY-MM-DD. Where no day is known, whether it has ended. */
  end: string | boolean;
}

const name = z.union([z.string().min(1).max(100), z.number().transform(String)]);
const codename = z.string().nullish();
const day = z.iso.date();

function cycleOf(name: string, codename: string | null | undefined, end: string | boolean): Cycle {
  const [word] = codename?.trim().toLowerCase().split(' ', 1) ?? [];
  return word ? { name, codename: word, end } : { name, end };
}

const release = z
  .object({ name, codename, eolFrom: day.nullish(), isEol: z.boolean() })
  .transform((each) => cycleOf(each.name, each.codename, each.eolFrom ?? each.isEol));
const productAnswer = z
  .object({ result: z.object({ releases: z.array(release) }) })
  .transform(({ result }) => result.releases);
const olderAnswer = z.array(
  z
    .object({ cycle: name, codename, eol: z.union([day, z.boolean()]) })
    .transform((each) => cycleOf(each.cycle, each.codename, each.eol)),
);

/** Reads endoflife.date's answer for one product: `/api/v1/products/{product}`, or the older array. */
export function parseCycles(data: unknown): Cycle[] {
  const result = Array.isArray(data) ? olderAnswer.safeParse(data) : productAnswer.safeParse(data);
  if (!result.success) {
    const field = result.error.issues[0]?.path.join('.') || 'the top level';
    throw new Error(`not an answer from endoflife.date: ${field} does not have the expected form`);
  }
  if (result.data.length === 0) throw new Error('the answer from endoflife.date lists no releases');
  return result.data;
}
