import type { FileKind } from '../file-kind.js';
import { lineBefore, type Source, textBefore } from '../find/candidate.js';

const DOC_COMMENT = /^\s*(?:\* |\/\/[/!] |>>> |\.\.\. |(?:\/\/|#)\s*(?:@\w|"\w+":))/;
const DOCSTRING = /(?:^|:)\n\s*r?"""(?![\s\S]*""")/;
/** What opens a sample in the description of an API: an annotation, an argument, a key or a tag. */
const API_SAMPLE = new RegExp(
  [
    String.raw`[@[](?:Api[A-Z]\w{1,30}|Schema|Operation|Swagger\w{1,30}|(?:extend|swagger_auto)_schema)\(`,
    String.raw`\b(?:OpenApiExample|ExampleObject|openapi_examples|(?:json_)?schema_extra)\b|<example>`,
    String.raw`(?:^\s*|[\s{,(\x60])["']?(?:x-)?examples?["']?(?::|\s?=>)|\.examples?\(`,
    String.raw`[(,]\s?examples?\s?=|^\s+examples?(?:=| = [[{"'].*,$)`,
  ].join('|'),
);
/** As Rails and its imitators lay out their settings. */
const LOCAL_SECTION = /^(?:test|development):/;
const MAX_LINE = 400;
const MAX_BLOCK = 4000;

function isInDocstring(before: string): boolean {
  const quotes = before.lastIndexOf('"""');
  return quotes !== -1 && DOCSTRING.test(before.slice(Math.max(0, quotes - 40), quotes + 3));
}

/** The start of the last line, then each line that opens a block around it, going by indentation. */
function enclosingLines(before: string): string[] {
  const lines: string[] = [];
  let depth = Infinity;
  for (const line of before.split('\n').reverse()) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent >= depth) continue;
    lines.push(line.slice(-MAX_LINE));
    depth = indent;
  }
  return lines;
}

/** The role of one place. Manuals and tests also live inside the product's files. */
export function roleAt({ text, kind }: Source, start: number): FileKind['role'] {
  if (kind.role !== 'product' && kind.role !== 'sample') return kind.role;
  const before = textBefore(text, start, MAX_BLOCK);
  const enclosing = enclosingLines(before);
  if (enclosing.some((line) => API_SAMPLE.test(line))) return 'docs';
  if (kind.syntax === 'config') return LOCAL_SECTION.test(enclosing.at(-1) ?? '') ? 'test' : kind.role;
  const isComment = DOC_COMMENT.test(lineBefore(text, start, MAX_LINE)) || isInDocstring(before);
  return isComment ? 'docs' : kind.role;
}
