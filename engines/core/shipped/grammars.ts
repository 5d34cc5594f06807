import { readFileSync } from 'node:fs';
import type { Parser } from 'web-tree-sitter';
import { builtPath, IS_SOURCE, libraryPath } from './place.js';

/** The build copies each file out of its package, so an installation needs none of the packages. */
export const GRAMMARS = {
  csharp: { library: 'tree-sitter-c-sharp', file: 'tree-sitter-c_sharp.wasm' },
  go: { library: 'tree-sitter-go', file: 'tree-sitter-go.wasm' },
  java: { library: 'tree-sitter-java', file: 'tree-sitter-java.wasm' },
  javascript: { library: 'tree-sitter-javascript', file: 'tree-sitter-javascript.wasm' },
  python: { library: 'tree-sitter-python', file: 'tree-sitter-python.wasm' },
  ruby: { library: 'tree-sitter-ruby', file: 'tree-sitter-ruby.wasm' },
  rust: { library: 'tree-sitter-rust', file: 'tree-sitter-rust.wasm' },
  tsx: { library: 'tree-sitter-typescript', file: 'tree-sitter-tsx.wasm' },
  typescript: { library: 'tree-sitter-typescript', file: 'tree-sitter-typescript.wasm' },
} as const;
export type Grammar = keyof typeof GRAMMARS;

const parsers = new Map<Grammar, Promise<Parser>>();
let runtime: Promise<void> | undefined;

async function openParser(grammar: Grammar): Promise<Parser> {
  const treeSitter = await import('web-tree-sitter');
  await (runtime ??= treeSitter.Parser.init());
  const { library, file } = GRAMMARS[grammar];
  const bytes = readFileSync(IS_SOURCE ? libraryPath(library, file) : builtPath('grammars', file));
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(bytes));
}

/** One parser for each grammar, loaded when first asked for. Delete each tree after use: it is not collected. */
export function parserFor(grammar: Grammar): Promise<Parser> {
  const parser = parsers.get(grammar) ?? openParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}
