import { parse, TomlError } from 'smol-toml';
import type { z } from 'zod';
import { broken, conform, MAX_NESTING, refuseConflicts, type Source } from './shape.js';

export function parseToml<Shape>(source: Source, schema: z.ZodType<Shape>): Shape {
  let data: unknown;
  try {
    data = parse(source.text, { maxDepth: MAX_NESTING });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    refuseConflicts(source);
    throw broken(source, `the TOML is invalid at line ${error.line}`);
  }
  return conform(source, schema, data);
}

/** The line of each `[[table]]` header, in the order of the parsed array. */
export function tableLines(text: string, table: string): number[] {
  return text.split('\n').flatMap((line, index) => {
    const isHeader = line.includes('[[') && line.replace(/\s/g, '').startsWith(`[[${table}]]`);
    return isHeader ? [index + 1] : [];
  });
}
