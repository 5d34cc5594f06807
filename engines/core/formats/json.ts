import { createScanner, parse, type ParseError, visit } from 'jsonc-parser';
import type { z } from 'zod';
import { lineFinder } from '../text.js';
import { broken, conform, MAX_NESTING, refuseConflicts, type Source } from './shape.js';

// jsonc-parser declares its token kinds as a const enum, which cannot be imported.
const OPENING = new Set([1, 3]);
const CLOSING = new Set([2, 4]);
const END = 17;

function refuseDeepNesting(source: Source): void {
  const scanner = createScanner(source.text, true);
  let depth = 0;
  for (let token: number = scanner.scan(); token !== END; token = scanner.scan()) {
    if (OPENING.has(token)) depth += 1;
    if (CLOSING.has(token)) depth = Math.max(0, depth - 1);
    if (depth > MAX_NESTING) throw broken(source, `the JSON is nested more than ${MAX_NESTING} deep`);
  }
}

function parseLeniently(source: Source): unknown {
  refuseConflicts(source);
  if (source.text.trim() === '') throw broken(source, 'the file is empty');
  const errors: ParseError[] = [];
  const data: unknown = parse(source.text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!error) return data;
  const line = lineFinder(source.text)(error.offset);
  const ended = error.offset + error.length >= source.text.trimEnd().length;
  throw broken(source, ended ? `the JSON ends early at line ${line}` : `the JSON is invalid at line ${line}`);
}

/** Parses JSON, allowing comments and trailing commas. */
export function parseJson<Shape>(source: Source, schema: z.ZodType<Shape>): Shape {
  refuseDeepNesting(source);
  let data: unknown;
  try {
    data = JSON.parse(source.text);
  } catch {
    data = parseLeniently(source);
  }
  return conform(source, schema, data);
}

/** Finds the line of a key, or of an object in an array, in JSON that `parseJson` accepted. */
export function jsonLines(text: string, maxDepth: number): (...path: (string | number)[]) => number {
  const lines = new Map<string, number>();
  function note(path: (string | number)[], line: number): void {
    const key = path.join('\0');
    if (!lines.has(key)) lines.set(key, line + 1);
  }
  visit(
    text,
    {
      onObjectProperty: (name, _offset, _length, line, _column, path) => note([...path(), name], line),
      onObjectBegin(_offset, _length, line, _column, path) {
        const here = path();
        note(here, line);
        return here.length < maxDepth;
      },
      // The parser resumes its callbacks after a skipped object only if this one is given.
      onObjectEnd() {},
    },
    { allowTrailingComma: true },
  );
  return (...path) => lines.get(path.join('\0')) ?? 1;
}
