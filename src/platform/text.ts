const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** Postgres takes neither a NUL nor half a surrogate pair. */
export function cleanText(text: string): string {
  return text.replace(UNSTORABLE, '\ufffd');
}

/** JSON that Postgres accepts. */
export function cleanJson(value: unknown): string {
  return JSON.stringify(value, (_key, field: unknown) =>
    typeof field === 'string' ? cleanText(field) : field,
  );
}

export function plural(count: number, noun: string, many: string = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : many}`;
}
