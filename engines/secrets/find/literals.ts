import { lineBefore, matchAt } from './candidate.js';

export interface Literal {
  value: string;
  start: number;
}

const QUOTED =
  /"""([^"\s]{1,2048})"""|'''([^'\s]{1,2048})'''|"((?:[^"\\\n]|\\.){1,2048})"|'((?:[^'\\\n]|\\.){1,2048})'|`([^`\n]{1,2048})`|\\{1,3}"([^"\\\n]{1,2048})\\{1,3}"/y;
/** The string is only a part of the value, or it is the key of a nested mapping. */
const NOT_THE_END = /\w|: |:\n|[ \t]{0,4}(?:\+|\.\.? ?\$|%[ (]|\.(?:format|join|concat|repeat)\(|\* ?\d)/y;
const OPEN_STRING = /(?:^|[\s(=,:+[{])[a-z$@]?(["'`])[^"'`(){};]*$/;
const MAX_OPEN_STRING = 120;
/** Gradle and C compilers take a string that holds a string. */
const INNER_QUOTES = /^(\\?["'])([^"']+)\1$/;

/** A word that takes up the rest of its line, but for a comment. */
export const WHOLE_WORD = /[^\s"'`]{1,2048}(?=[ \t]{0,60}(?:\n|$|\\\n)|[ \t]{1,60}(?:#|; |\/\/))/y;
/** A word in a command, a query or a connection string. */
export const WORD_IN_LINE = /[^\s"'`&;,<>\\)|]{1,2048}/y;

export function wordAt(pattern: RegExp, text: string, start: number): Literal | undefined {
  const value = matchAt(pattern, text, start)?.[0];
  return value === undefined ? undefined : { value, start };
}

export function quotedAt(text: string, at: number): Literal | undefined {
  const match = matchAt(QUOTED, text, at);
  if (!match || matchAt(NOT_THE_END, text, at + match[0].length)) return undefined;
  const written = match.slice(1).find(Boolean) ?? '';
  const value = INNER_QUOTES.exec(written)?.[2] ?? written;
  return { value, start: at + Math.floor((match[0].length - value.length) / 2) };
}

/** In `prompt("Password: "), next("…")`, the quote after the name ends a string and starts none. */
export function closesString(text: string, quote: number): boolean {
  return OPEN_STRING.exec(lineBefore(text, quote, MAX_OPEN_STRING))?.[1] === text[quote];
}
