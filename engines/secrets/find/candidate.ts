import type { FileKind } from '../file-kind.js';
import type { Confidence } from '../sighting.js';

/** `quiet` is never reported. It is still masked, and it keeps less specific rules off the value. */
export type Grade = Confidence | 'quiet';

export interface Source {
  /** One character for each byte. */
  text: string;
  kind: FileKind;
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
}

/** Looks at the place where one of its keywords starts. */
export interface Finder {
  keywords: string[];
  find(source: Source, at: number, found: Candidate[]): void;
}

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
