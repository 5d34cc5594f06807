import type { Language } from '../../syntax/node.js';
import type { Library, LibraryTables } from './behaviour.js';
import { CSHARP } from './csharp.js';
import { GO } from './go.js';
import { JAVA } from './java.js';
import { JAVASCRIPT } from './javascript.js';
import { PYTHON } from './python.js';
import { RUBY } from './ruby.js';
import { RUST } from './rust.js';

const TABLES: Record<Language, LibraryTables> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  python: PYTHON,
  go: GO,
  java: JAVA,
  csharp: CSHARP,
  ruby: RUBY,
  rust: RUST,
};

const libraries = new Map<Language, Library>();

function wordsOf(text: string | undefined): string[] {
  return text?.match(/\S+/g) ?? [];
}

function byName<Key extends string>(table: Partial<Record<Key, string>>): Map<string, Key> {
  const names = new Map<string, Key>();
  for (const key in table) for (const name of wordsOf(table[key])) names.set(name, key);
  return names;
}

export function libraryOf(language: Language): Library {
  const tables = TABLES[language];
  const library = libraries.get(language) ?? {
    methods: byName(tables.methods),
    functions: byName(tables.functions),
    collections: byName(tables.collections),
    numberTypes: new Set(wordsOf(tables.numberTypes)),
    booleanTypes: new Set(wordsOf(tables.booleanTypes)),
  };
  libraries.set(language, library);
  return library;
}
