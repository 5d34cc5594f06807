import type { FileKind } from '../file-kind.js';
import type { Confidence } from '../sighting.js';

/** `quiet` is never reported. It is still masked, and it keeps less specific rules off the value. */
export type Grade = Confidence | 'quiet';

/** How far the finders have read, so that they do not read the same text once for each keyword in it. */
export interface Seen {
  nameEnd: number;
  /** Of the last two values that names were given. */
  valueEnds: [number, number];
  /** Of each rule's last match. */
  matchEnds: Record<string, number>;
}

export interface Source {
  /** One character for each byte. */
  text: string;
  kind: FileKind;
  seen: Seen;
}

/** A value that may be a secret. It holds the value, so it must not leave the engine. */
export interface Candidate {
  rule: string;
  start: number;
  end: number;
  value: string;
  grade: Grade;
  name?: string;
  /** The span holds the value in base64. */
  isWrapped?: boolean;
  /** It is only a part of what that base64 holds, so others may share the span. */
  isPart?: boolean;
}

/** Looks at the place where one of its keywords starts. */
export interface Finder {
  keywords: string[];
  find(source: Source, at: number, found: Candidate[]): void;
}

/** Bounds the memory for one file. The search stops here, and its callers must allow for that. */
export const MAX_CANDIDATES = 50_000;

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

export function textBefore(text: string, at: number, reach: number): string {
  return text.slice(Math.max(0, at - reach), at);
}

/** The part of a line before an offset, of at most `reach` characters. */
export function lineBefore(text: string, at: number, reach: number): string {
  const before = textBefore(text, at, reach);
  return before.slice(before.lastIndexOf('\n') + 1);
}
