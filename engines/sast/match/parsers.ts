import { fileParser, patternParser } from '../syntax/index.js';
import type { Language, Node, SourceFile } from '../syntax/node.js';

interface Parsers {
  pattern: (source: string) => Node;
  file: (path: string, text: string) => SourceFile;
}

const loaded = new Map<Language, Parsers>();

/** Must come before any matching in the language, which parses patterns as it needs them and cannot wait. */
export async function loadParsers(language: Language): Promise<void> {
  if (!loaded.has(language))
    loaded.set(language, { pattern: await patternParser(language), file: await fileParser(language) });
}

export function parsersOf(language: Language): Parsers {
  const parsers = loaded.get(language);
  if (!parsers) throw new Error(`the parsers for ${language} were not loaded`);
  return parsers;
}
