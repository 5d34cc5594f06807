/** In the known beginning of a string, a part that is not constant but is not tainted either. */
export const UNKNOWN_TEXT = '\u0001';
/** Ends the known beginning of a string. */
export const TAINTED_TEXT = '\u0002';

const MAX_TEXT = 300;

export function appendText(known: string, added: string): string {
  return known.endsWith(TAINTED_TEXT) || known.length > MAX_TEXT ? known : known + added;
}

/** Whether a URL that begins like this has its host settled, whatever follows. */
export function fixesHost(text: string): boolean {
  const known = text.replace(TAINTED_TEXT, '').trimStart();
  const authority = /^(?:[^/?#:]+:)?\/\//.exec(known);
  if (authority) return /^[^/?#]+[/?#]/.test(known.slice(authority[0].length));
  // A lone slash, or a scheme and one slash, can still grow into `//host`.
  return /^(?:\/[^/\\]|[?#]|[^/\\]*[^/\\:][/?#])/.test(known);
}

/** Of two beginnings only one thing is worth keeping: that both settle the host. */
export function joinTexts(a: string | undefined, b: string | undefined): string | undefined {
  if (a === b) return a;
  return a !== undefined && b !== undefined && fixesHost(a) && fixesHost(b) ? a : undefined;
}
