import { parseJsonDocument } from '../documents.js';
import type { Value } from '../value.js';

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs;

/** Azure lets a string run over lines. Its line ends move to just after it, so that later lines keep their numbers. */
function onOneLine(token: string): string {
  if (!token.startsWith('"') || !/[\n\t]/.test(token)) return token;
  return token.replace(/[\n\t]/g, ' ') + token.replace(/[^\n]+/g, '');
}

/** Throws `Unreadable`. */
export function parseArmJson(path: string, text: string): Value {
  const advice = 'check it with az deployment group validate';
  return parseJsonDocument({ path, text: text.replace(STRING_OR_COMMENT, onOneLine), advice });
}

const foldedEntries = new WeakMap<Value, Map<string, Value>>();

/** Follows keys in any case, as Azure does. */
export function fieldOf(start: Value | undefined, ...keys: string[]): Value | undefined {
  return keys.reduce((value, key) => {
    if (value?.kind !== 'mapping') return undefined;
    const exact = value.entries.get(key);
    if (exact) return exact;
    const folded =
      foldedEntries.get(value) ??
      new Map([...value.entries].map(([name, child]) => [name.toLowerCase(), child]));
    foldedEntries.set(value, folded);
    return folded.get(key.toLowerCase());
  }, start);
}
