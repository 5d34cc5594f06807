import type { Parser } from 'web-tree-sitter';
import { type Fault, readConcrete, TooComplex } from '../concrete.js';
import { LOWERINGS } from '../lower/index.js';
import { EMPTY, type Language, type Node, part } from '../node.js';
import { type Frame, framesFor, unframed } from './frames.js';
import { restore } from './placeholders.js';
import { spellings } from './spelling.js';

const MAX_ATTEMPTS = 600;
const MAX_LENGTH = 10_000;

function dedented(pattern: string): string {
  const lines = pattern
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n|\s+$/g, '')
    .split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim() !== '').map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** A statement of a pattern may leave out its semicolon at the end of a line. */
function isForgivable({ missing, start }: Fault, text: string): boolean {
  return missing === ';' && /^[ \t]*(\n|\}|$)/.test(text.slice(start));
}

function search(pattern: string, language: Language, parser: Parser): Node | undefined {
  const types: string[] = [];
  let attempts = 0;
  let fallback: Node | undefined;

  function attempt(spelling: string, frame: Frame): Node | undefined {
    const text = frame.around.replace('%', () => spelling);
    const { root, faults } = readConcrete(text, { text, parser, depth: 0 });
    if (!faults.every((fault) => isForgivable(fault, text))) return undefined;
    const found = restore(unframed(LOWERINGS[language].one(root), frame), { text, language, types });
    const node = found.kind === 'block' && found.children.length === 1 ? part(found, 0) : found;
    if (node === EMPTY || (node.kind === 'block' && node.children.length === 0)) return undefined;
    node.parent = undefined;
    if (faults.length === 0) return node;
    fallback ??= node;
    return undefined;
  }

  for (const spelling of spellings(pattern, language, types)) {
    for (const frame of framesFor(spelling, language)) {
      attempts += 1;
      const node = attempt(spelling, frame);
      if (node || attempts > MAX_ATTEMPTS) return node ?? fallback;
    }
    if (fallback) break;
  }
  return fallback;
}

export function readPattern(written: string, language: Language, parser: Parser): Node {
  if (written.length > MAX_LENGTH)
    throw new Error(`the pattern is longer than ${MAX_LENGTH} characters; split it`);
  let node: Node | undefined;
  try {
    node = written.trim() === '' ? undefined : search(dedented(written), language, parser);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
  }
  if (node) return node;
  const excerpt = written.trim().replace(/\s+/g, ' ').slice(0, 80);
  throw new Error(
    `the pattern \`${excerpt}\` is not valid ${language}; write whole expressions, statements or declarations`,
  );
}
