import { readText } from '../core/text.js';
import { type Tree, Unreadable } from '../core/tree.js';
import type { Unread } from './reader.js';

export type Parse<Parsed> = (path: string, text: string) => Parsed;

const MAX_REMEMBERED_CHARACTERS = 16_000_000;

function outcomeOf<Parsed>(parse: Parse<Parsed>, path: string, text: string): Parsed | Unreadable {
  try {
    return parse(path, text);
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

/** Parses a file that many units share only once. Each unit still reads it, so the tree sees every access. */
export function remembered<Parsed>(parse: Parse<Parsed>): Parse<Parsed> {
  const known = new Map<string, { text: string; outcome: Parsed | Unreadable }>();
  let characters = 0;
  return (path, text) => {
    let entry = known.get(path);
    if (entry?.text !== text) {
      if (characters > MAX_REMEMBERED_CHARACTERS) {
        known.clear();
        characters = 0;
      }
      entry = { text, outcome: outcomeOf(parse, path, text) };
      known.set(path, entry);
      characters += path.length + text.length;
    }
    if (entry.outcome instanceof Unreadable) throw entry.outcome;
    return entry.outcome;
  };
}

/** Reads what a unit leans on. A broken file is noted in `unread` and does not sink the unit. */
export async function orUnread<Value>(
  unread: Unread,
  read: () => Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { path, reason } = error;
    if (!unread.some((part) => part.path === path)) unread.push({ path, reason });
    return undefined;
  }
}

export async function readRelated<Parsed>(
  tree: Tree,
  path: string | undefined,
  parse: Parse<Parsed>,
  unread: Unread = [],
): Promise<Parsed | undefined> {
  if (path === undefined) return undefined;
  return orUnread(unread, async () => {
    const text = await readText(tree, path);
    return text === undefined ? undefined : parse(path, text);
  });
}
