/** Stands where a variable's value is not known. No version or image name holds one. */
export const UNKNOWN = '$';

const MAX_LENGTH = 500;
const MAX_ROUNDS = 10;

/** Replaces references, whose name is the pattern's first group, within limits of depth and length. */
export function substitute(
  text: string,
  reference: RegExp,
  lookUp: (name: string) => string | undefined,
): string {
  let value = text;
  for (let round = 0; round < MAX_ROUNDS && value.length <= MAX_LENGTH; round += 1) {
    const next = value.replace(reference, (_whole, name: string) => {
      return lookUp(name)?.slice(0, MAX_LENGTH + 1) ?? `${UNKNOWN} `;
    });
    if (next === value) return value;
    value = next;
  }
  return UNKNOWN;
}
