/** Why a rule cannot be run. The message names the key or the feature, and is shown after the rule's id. */
export class Refusal extends Error {}

export type Fields = Record<string, unknown>;

const MAX_QUOTED = 120;

export function quoted(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return `\`${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line}\``;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown, key: string): Fields {
  if (!isFields(value)) throw new Refusal(`${key} must be a mapping`);
  return value;
}

export function listOf(value: unknown, key: string): unknown[] {
  if (!Array.isArray(value) || value.length === 0)
    throw new Refusal(`${key} must be a list that is not empty`);
  return value;
}

export function textOf(value: unknown, key: string): string {
  if (typeof value !== 'string' || value.trim() === '')
    throw new Refusal(`${key} must be a string that is not empty`);
  return value;
}

/** One string, or a list of them. */
export function textsOf(value: unknown, key: string): string[] {
  return (Array.isArray(value) ? listOf(value, key) : [value]).map((each) => textOf(each, key));
}

export function flagOf(fields: Fields, key: string, fallback: boolean): boolean {
  const value = fields[key] ?? fallback;
  if (typeof value !== 'boolean') throw new Refusal(`${key} must be true or false`);
  return value;
}

export function metavariableOf(value: unknown, key: string): string {
  const name = textOf(value, key).trim();
  if (!/^\$(?:\.\.\.)?[A-Z_0-9]+$/.test(name))
    throw new Refusal(`${key} must be a metavariable such as $X, not ${quoted(name)}`);
  return name;
}

export function refuseOtherKeys(fields: Fields, known: readonly string[], place: string): void {
  const other = Object.keys(fields).find((key) => !known.includes(key));
  if (other !== undefined) throw new Refusal(`${quoted(other)} is not supported in ${place}`);
}
