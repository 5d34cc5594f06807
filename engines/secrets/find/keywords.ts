/** Calls back with the index of a keyword and the offset where it starts. */
export type KeywordSearch = (bytes: Uint8Array, found: (keyword: number, start: number) => void) => void;

interface Automaton {
  classOf: Uint8Array;
  /** Indexed by a state's row plus a byte's class. Holds the next row, negated where a keyword ends. */
  steps: Int32Array;
  /** By row: the keywords that end there. */
  endings: Map<number, number[]>;
}

function byteClasses(keywords: string[]): [classOf: Uint8Array, count: number] {
  const classOf = new Uint8Array(256);
  const characters = [...new Set(keywords.join(''))];
  for (const [index, character] of characters.entries()) {
    classOf[character.charCodeAt(0)] = index + 1;
    classOf[character.toUpperCase().charCodeAt(0)] = index + 1;
  }
  return [classOf, characters.length + 1];
}

/** Aho-Corasick, with the fallbacks folded into the table so that each byte costs one step. */
function build(keywords: string[]): Automaton {
  const [classOf, width] = byteClasses(keywords);
  const steps = new Int32Array((keywords.join('').length + 1) * width);
  const endings = new Map<number, number[]>();
  let rows = width;
  // Level by level: a state's fallback is then complete before it is copied, and busy rows lie together.
  let cursors = keywords.map((keyword, index) => ({ keyword, index, row: 0, fallback: 0 }));
  for (let depth = 0; cursors.length > 0; depth += 1) {
    const firstNewRow = rows;
    const fallbacks = new Map<number, number>();
    for (const cursor of cursors) {
      const byteClass = classOf[cursor.keyword.charCodeAt(depth)] ?? 0;
      const cell = cursor.row + byteClass;
      if (Math.abs(steps[cell] ?? 0) < firstNewRow) {
        steps[cell] = rows;
        rows += width;
      }
      cursor.row = Math.abs(steps[cell] ?? 0);
      cursor.fallback = depth === 0 ? 0 : Math.abs(steps[cursor.fallback + byteClass] ?? 0);
      fallbacks.set(cursor.row, cursor.fallback);
      const ending = endings.get(cursor.row) ?? [];
      if (depth === cursor.keyword.length - 1) endings.set(cursor.row, [...ending, cursor.index]);
      if (endings.has(cursor.row) || endings.has(cursor.fallback)) steps[cell] = -cursor.row;
    }
    for (const [row, fallback] of fallbacks) {
      steps.copyWithin(row, fallback, fallback + width);
      const inherited = endings.get(fallback);
      if (inherited) endings.set(row, [...(endings.get(row) ?? []), ...inherited]);
    }
    cursors = cursors.filter(({ keyword }) => keyword.length > depth + 1);
  }
  return { classOf, steps, endings };
}

/** Gives the offset after the next keyword, or -1. Small and free of calls, so that it is compiled early and well. */
function advance(
  { classOf, steps }: Automaton,
  bytes: Uint8Array,
  from: number,
  state: { row: number },
): number {
  const { length } = bytes;
  let { row } = state;
  for (let at = from; at < length; at += 1) {
    row = steps[row + (classOf[bytes[at] ?? 0] ?? 0)] ?? 0;
    if (row < 0) {
      state.row = -row;
      return at + 1;
    }
  }
  return -1;
}

/** Finds all of some lower-case ASCII keywords in one pass, ignoring case. */
export function keywordSearch(keywords: string[]): KeywordSearch {
  const automaton = build(keywords);
  return (bytes, found) => {
    const state = { row: 0 };
    for (
      let end = advance(automaton, bytes, 0, state);
      end !== -1;
      end = advance(automaton, bytes, end, state)
    ) {
      for (const keyword of automaton.endings.get(state.row) ?? [])
        found(keyword, end - (keywords[keyword]?.length ?? 0));
    }
  };
}
