import { parseJsonDocument } from '../documents.js';
import type { Value } from '../value.js';

const MARK = /\\.|"|\/\/|\/\*|\*\/|[\n\t]/gs;
const CLOSERS = new Map([
  ['"', '"'],
  ['//', '\n'],
  ['/*', '*/'],
]);

/** Azure lets a string run over lines. Its line ends move to just after it, so that later lines keep their numbers. */
function withStringsOnOneLine(text: string): string {
  let closer: string | undefined;
  let moved = '';
  return text.replace(MARK, (mark) => {
    if (closer === '"' && (mark === '\n' || mark === '\t')) {
      if (mark === '\n') moved += mark;
      return ' ';
    }
    if (closer === undefined) closer = CLOSERS.get(mark);
    else if (mark === closer || (closer === '\n' && mark.endsWith(closer))) closer = undefined;
    if (closer !== undefined) return mark;
    const result = mark + moved;
    moved = '';
    return result;
  });
}

/** Throws `Unreadable`. */
export function parseArmJson(path: string, text: string): Value {
  const advice = 'check it with az deployment group validate';
  return parseJsonDocument({ path, text: withStringsOnOneLine(text), advice });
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
