import type { Parser } from 'web-tree-sitter';
import { type Grammar, parserFor } from '../../core/shipped/grammars.js';
import { lineFinder } from '../../core/text.js';
import { Unreadable } from '../../core/tree.js';
import {
  type Concrete,
  field,
  last,
  readConcrete,
  refuseOpenAngles,
  textOf,
  TooComplex,
} from './concrete.js';
import { make } from './lower/build.js';
import { LOWERINGS } from './lower/index.js';
import { namesOf } from './names/index.js';
import type { Language, Node, SourceFile } from './node.js';
import { readPattern } from './pattern/index.js';

const TAG_TYPES = /(?<=[\w)])<(?:\s*[\w.]+\s*&)?\s*(?:\{[^`]{0,1500}?\}|[A-Z][\w\s&|,.<>"]{0,200})\s*>(?=`)/g;
const HAS_GENERICS = new Set<Language>(['java', 'csharp', 'typescript']);
const NEW_OF_VALUE = /\bnew\((?![[*]|(?:map|struct|chan|func|interface)\b)/g;
const NAMESPACES = /^(package_declaration|package_clause|(file_scoped_)?namespace_declaration)$/;

function grammarOf(path: string, text: string, language: Language): Grammar {
  if (language === 'typescript') return /\.tsx$/i.test(path) ? 'tsx' : 'typescript';
  // Flow's annotations are close enough to TypeScript's.
  return language === 'javascript' && text.slice(0, 2000).includes('@flow') ? 'tsx' : language;
}

/** Rewrites, at the same length, what a grammar is too old for. Nodes take their text from the original. */
function forGrammar(text: string, language: Language): string {
  // Since Go 1.26, `new` also takes a value.
  if (language === 'go') return text.replace(NEW_OF_VALUE, 'NEW(');
  // Type arguments on a tagged template, as styled-components writes them.
  if (language !== 'typescript' || !text.includes('>`')) return text;
  return text.replace(TAG_TYPES, (types) => ' '.repeat(types.length));
}

function namespaceOf(root: Concrete): string {
  const declaration = root.children.find((node) => NAMESPACES.test(node.type));
  return textOf(field(declaration, 'name') ?? last(declaration));
}

function readFile(path: string, text: string, language: Language, parser: Parser): SourceFile {
  try {
    if (HAS_GENERICS.has(language)) refuseOpenAngles(text);
    const concrete = readConcrete(forGrammar(text, language), {
      text,
      parser,
      depth: 0,
    });
    const lowered = LOWERINGS[language].one(concrete.root);
    const isWhole = lowered.kind === 'block' || concrete.root.type === 'ERROR';
    const root = make('block', { start: 0, end: text.length }, isWhole ? lowered.children : [lowered]);
    const namespace = namespaceOf(concrete.root);
    let lines: ((offset: number) => number) | undefined;
    return {
      path,
      language,
      text,
      root,
      namespace,
      errors: concrete.faults
        .filter(({ missing }) => missing !== '')
        .map(({ start, end }) => ({ start, end })),
      names: namesOf(root, language, text, namespace),
      lineAt: (offset) => (lines ??= lineFinder(text))(offset),
    };
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    throw new Unreadable(
      path,
      `${error.message}; exclude it in .scanfarm.yml if it is generated`,
      'too_complex',
    );
  }
}

/** Throws `Unreadable` for a file past the limits on nesting and parsing steps. */
export async function parseFile(path: string, text: string, language: Language): Promise<SourceFile> {
  return readFile(path, text, language, await parserFor(grammarOf(path, text, language)));
}

/** Loads the grammar, for code that has to be parsed with no waiting. */
export async function fileParser(language: Language): Promise<(path: string, text: string) => SourceFile> {
  const parser = await parserFor(grammarOf('', '', language));
  return (path, text) => readFile(path, text, language, parser);
}

/** Loads what the language needs, and gives a function that parses its patterns or throws. */
export async function patternParser(language: Language): Promise<(pattern: string) => Node> {
  const parser = await parserFor(language === 'javascript' || language === 'typescript' ? 'tsx' : language);
  return (pattern) => readPattern(pattern, language, parser);
}

export async function parsePattern(pattern: string, language: Language): Promise<Node> {
  return (await patternParser(language))(pattern);
}
