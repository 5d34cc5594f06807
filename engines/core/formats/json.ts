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

/** Where a value starts. A tree, because a flat index would repeat a long key for each of its children. */
interface Spot {
  line: number;
  children?: Map<string | number, Spot>;
}

/** An object or array being read. `step` is the key or index of its latest child. */
interface Level {
  spot: Spot | undefined;
  step: string | number;
}

/** Finds the line of a key, or of an item of an array, in JSON that `parseJson` accepted. */
export function jsonLines(text: string, maxDepth: number): (...path: (string | number)[]) => number {
  const top: Spot = { line: 1 };
  const open: Level[] = [];

  function note({ spot, step }: Level, line: number): Spot | undefined {
    if (!spot) return undefined;
    spot.children ??= new Map();
    const child = spot.children.get(step) ?? { line: line + 1 };
    spot.children.set(step, child);
    return child;
  }
  function beginValue(line: number): Spot | undefined {
    const parent = open.at(-1);
    if (!parent) return top;
    if (typeof parent.step === 'number') parent.step += 1;
    return note(parent, line);
  }
  function enter(line: number, step: string | number): void {
    const spot = beginValue(line);
    open.push({ spot: open.length < maxDepth ? spot : undefined, step });
  }

  visit(
    text,
    {
      onObjectProperty(name, _offset, _length, line) {
        const level = open.at(-1);
        if (!level) return;
        level.step = name;
        note(level, line);
      },
      onLiteralValue: (_value, _offset, _length, line) => void beginValue(line),
      onObjectBegin: (_offset, _length, line) => enter(line, ''),
      onArrayBegin: (_offset, _length, line) => enter(line, -1),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
    },
    { allowTrailingComma: true },
  );
  return (...path) =>
    path.reduce<Spot | undefined>((spot, step) => spot?.children?.get(step), top)?.line ?? 1;
}
